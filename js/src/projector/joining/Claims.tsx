import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useWords } from "../../kit/context";
import { Dialog } from "../../kit/Dialog";
import { Banner } from "../../kit/Frame";
import type { Words } from "../../kit/words";
import type { Claimed, Member } from "../../wire/room";
import { useActions } from "../actions";

interface Props {
  claims: Claimed[];
  members: Member[];
}

/** A seat whose old device is still connected may be somebody else's, so the host is told. */
function wording({ t }: Words, { name, number }: Claimed, members: Member[]): string {
  const inUse = members.some((member) => member.name === name && !member.away);
  return t(inUse ? "projector.claim.inUse" : "projector.claim", { name, number });
}

function Answers({ number }: { number: string }): JSX.Element {
  const { t } = useWords();
  const { ask } = useActions();
  return (
    <>
      <Button name="hand-over" look="main" onClick={() => ask({ type: "hand-over", number, allow: true })}>
        {t("projector.claim.allow")}
      </Button>
      <Button name="deny" onClick={() => ask({ type: "hand-over", number, allow: false })}>
        {t("projector.claim.deny")}
      </Button>
    </>
  );
}

export function ClaimBanner({ claims, members }: Props): JSX.Element {
  const words = useWords();
  const { open } = useActions();
  const [claim] = claims;
  return claim && claims.length === 1 ? (
    <Banner name="claim" text={wording(words, claim, members)}>
      <Answers key={claim.number} number={claim.number} />
    </Banner>
  ) : (
    <Banner name="claim" text={words.t("projector.claims.count", { count: claims.length })}>
      <Button name="claims" onClick={() => open({ name: "claims" })}>
        {words.t("projector.claims.show")}
      </Button>
    </Banner>
  );
}

export function ClaimsDialog({ claims, members }: Props): JSX.Element {
  const words = useWords();
  const { open } = useActions();
  return (
    <Dialog name="claims" title={words.t("projector.claims")} onClose={() => open(null)} wide>
      <p class="soft">{words.t("projector.claims.about")}</p>
      <ul class="claims">
        {claims.map((claim) => (
          <li key={claim.number} class="actions" data-claim={claim.number}>
            <p>{wording(words, claim, members)}</p>
            <Answers number={claim.number} />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
