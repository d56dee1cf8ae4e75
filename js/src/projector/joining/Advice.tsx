import type { JSX } from "preact";
import { useWords } from "../../kit/context";
import { Dialog } from "../../kit/Dialog";
import type { Door } from "../../wire/room";
import { useActions } from "../actions";
import { Address } from "./link";

const STEPS = {
  local: [],
  lan: ["wifi", "firewall", "isolation", "others", "tunnel"],
  public: ["internet", "proxy"],
  hub: ["internet", "hub"],
} as const;

/** What to try when nobody can connect, the likeliest cause first. */
export function Advice({ door }: { door: Door }): JSX.Element {
  const { t } = useWords();
  const steps = STEPS[door.reach].filter((step) => step !== "others" || door.others.length > 0);
  return (
    <ol class="advice">
      {steps.map((step) => (
        <li key={step}>
          <b>{t(`projector.try.${step}`)}</b> {t(`projector.try.${step}.how`)}
          {step === "others" && door.others.map((link) => <Address key={link} link={link} />)}
        </li>
      ))}
    </ol>
  );
}

export function AdviceDialog({ door }: { door: Door }): JSX.Element {
  const { t } = useWords();
  const { open } = useActions();
  return (
    <Dialog name="advice" title={t("projector.advice")} onClose={() => open(null)} wide>
      <Advice door={door} />
      {door.reach === "lan" && <p class="soft">{t("projector.lan.plain")}</p>}
    </Dialog>
  );
}
