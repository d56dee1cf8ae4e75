import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../kit/Button";
import { useWords } from "../kit/context";
import { Dialog } from "../kit/Dialog";
import { Banner } from "../kit/Frame";
import { shorten } from "../table/telling";
import type { Phrase } from "../wire/messages";
import type { BotFault, ProjectorSnapshot } from "../wire/room";
import { useActions } from "./actions";
import { ClaimBanner } from "./joining/Claims";

const LONGEST_BOT = 30;

/** What needs the host, on whichever screen. One shows at a time, the most pressing first. */
export function Banners(props: { snapshot: ProjectorSnapshot; refusal: Phrase | null }): JSX.Element | null {
  const { snapshot, refusal } = props;
  const { t, say } = useWords();
  const { ask, open, refuse } = useActions();
  const { trouble, claims, faults, members, live } = snapshot;
  const [read, setRead] = useState<string[]>([]);
  const newsOf = ({ bot, retired }: BotFault): string => `${snapshot.match?.id} ${retired} ${bot}`;
  const fault = faults.find((it) => !read.includes(newsOf(it)));
  const close = (name: string, onClick: () => void): JSX.Element => (
    <Button name={name} look="quiet" icon="close" label={t("close")} onClick={onClick} />
  );

  if (snapshot.closed) return null;
  if (refusal) {
    return (
      <Banner name="refusal" text={say(refusal)}>
        {close("dismiss-refusal", () => refuse(null))}
      </Banner>
    );
  }
  if (trouble) {
    return (
      <Banner name="trouble" text={say(trouble)}>
        {close("dismiss-trouble", () => ask({ type: "dismiss-trouble" }))}
      </Banner>
    );
  }
  if (claims.length > 0) return <ClaimBanner claims={claims} members={members} />;
  const liveNews = `${live?.id} ${live?.fault}`;
  if (live?.fault != null && !read.includes(liveNews)) {
    return (
      <Banner name="fault" text={t("live.fault")}>
        <Button name="faults" onClick={() => open({ name: "live-fault" })}>
          {t("projector.fault.show")}
        </Button>
        {close("dismiss-fault", () => setRead([liveNews]))}
      </Banner>
    );
  }
  if (!fault) return null;
  const facts = { bot: shorten(fault.bot, LONGEST_BOT), count: fault.count };
  return (
    <Banner name="fault" text={t(fault.retired ? "projector.fault.retired" : "projector.fault", facts)}>
      <Button name="faults" onClick={() => open({ name: "faults" })}>
        {t("projector.fault.show")}
      </Button>
      {close("dismiss-fault", () => setRead(faults.map(newsOf)))}
    </Banner>
  );
}

export function Faults({ faults }: { faults: BotFault[] }): JSX.Element {
  const { t } = useWords();
  const { open } = useActions();
  return (
    <Dialog name="faults" title={t("projector.faults")} onClose={() => open(null)} wide>
      {faults.map(({ bot, count, retired, report }) => (
        <div key={bot} class="fields">
          <b>
            {t(retired ? "projector.fault.retired" : "projector.fault", {
              bot: shorten(bot, LONGEST_BOT),
              count,
            })}
          </b>
          <pre class="traceback">{report}</pre>
        </div>
      ))}
    </Dialog>
  );
}
