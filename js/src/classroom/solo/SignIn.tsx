import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { usePlay } from "../play";
import { Complaint } from "../saleroom/fields";

export function AskName(): JSX.Element {
  const { t, act, snapshot, complaint } = usePlay();
  const [name, setName] = useState("");
  const count = snapshot.treatments.reduce((sum, part) => sum + part.rounds, 0);
  const enter = (): void => void act({ type: "name", name: name.slice(0, 200) });
  return (
    <>
      <h2>{t("lab.welcome")}</h2>
      <p>{t("lab.welcome.text", { count })}</p>
      <label class="name">
        <b>{t("lab.name")}</b>
        <input
          name="name"
          autocomplete="name"
          data-primary=""
          data-enter="sign-in"
          aria-invalid={Boolean(complaint)}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <span class="soft">{t("lab.name.why")}</span>
      </label>
      <Complaint />
      <div class="actions">
        <Button name="sign-in" look="main" onClick={enter}>
          {t("lab.name.enter")}
        </Button>
      </div>
    </>
  );
}

export function AskResume(): JSX.Element {
  const { t, act, snapshot } = usePlay();
  const count = snapshot.ledger.length;
  return (
    <>
      <h2>{t("lab.resume")}</h2>
      <p>{t(count ? "lab.resume.text" : "lab.resume.fresh", { name: snapshot.name, count })}</p>
      <div class="actions">
        <Button name="next" look="main" primary onClick={() => act({ type: "next" })}>
          {t("lab.resume.yes")}
        </Button>
        <Button name="back" onClick={() => act({ type: "back" })}>
          {t("lab.resume.no")}
        </Button>
      </div>
    </>
  );
}
