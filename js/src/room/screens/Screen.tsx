import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useWords } from "../../kit/context";
import { Dialog } from "../../kit/Dialog";
import { Frame, LanguageMenu } from "../../kit/Frame";
import { SoundSwitch } from "../../kit/SoundSwitch";
import type { Art } from "../../table/art";

interface Props {
  name: string;
  cover: ComponentChildren;
  children?: ComponentChildren;
}

/** What is around every screen but the table. */
export function Screen({ name, cover, children }: Props): JSX.Element {
  const { t } = useWords();
  const [inMenu, showMenu] = useState(false);
  const menu = inMenu && (
    <Dialog name="menu" title={t("menu")} onClose={() => showMenu(false)}>
      <div class="field">
        <span>{t("language")}</span>
        <LanguageMenu />
      </div>
      <SoundSwitch />
    </Dialog>
  );
  return (
    <Frame
      label={t("room")}
      data={{ "data-screen": name }}
      dialog={cover || menu}
      bar={
        <>
          <span class="brand" lang="en">
            Modern Art
          </span>
          <span class="spacer" />
          <Button name="menu" look="quiet" icon="menu" label={t("menu")} onClick={() => showMenu(true)} />
        </>
      }
    >
      <div class="foyer">{children}</div>
    </Frame>
  );
}

/** A painting by each artist. */
export function Frieze({ art }: { art: Art }): JSX.Element {
  return (
    <div class="frieze">
      {art.artists.map(({ id }) => (
        <img key={id} src={art.painting(`${id}-open-1`).url} alt="" draggable={false} />
      ))}
    </div>
  );
}
