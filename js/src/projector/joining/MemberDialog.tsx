import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useWords } from "../../kit/context";
import { Dialog } from "../../kit/Dialog";
import { Problem } from "../../table/dialogs/fields";
import type { Member } from "../../wire/room";
import { useActions, useSubmit } from "../actions";
import { Confirm } from "../Confirm";

export function MemberDialog({ member, playing }: { member: Member; playing: boolean }): JSX.Element {
  const { t } = useWords();
  const { open } = useActions();
  const [submit, refusal] = useSubmit();
  const [name, setName] = useState(member.name);
  const [removing, setRemoving] = useState(false);
  const table = playing ? member.table : null;
  if (removing) {
    return (
      <Confirm
        intent={{ type: "remove", member: member.id }}
        title={t("projector.remove.ask", { name: member.name })}
        text={t(table == null ? "projector.remove.about" : "projector.remove.seated", { table })}
        yes={t("projector.remove.yes")}
      />
    );
  }
  const actions = (
    <>
      <Button name="remove" onClick={() => setRemoving(true)}>
        {t("projector.remove")}
      </Button>
      <span class="spacer" />
      <Button name="rename" look="main" onClick={() => submit({ type: "rename", member: member.id, name })}>
        {t("projector.rename")}
      </Button>
    </>
  );
  return (
    <Dialog name="member" title={member.name} onClose={() => open(null)} actions={actions}>
      {table != null && <p>{t("projector.member.at", { table })}</p>}
      <label class="fields">
        <span>{t("projector.name")}</span>
        <input
          name="name"
          autocomplete="off"
          data-primary=""
          data-enter="rename"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      <Problem message={refusal} />
      <p class="soft">{t("projector.member.newDevice")}</p>
    </Dialog>
  );
}
