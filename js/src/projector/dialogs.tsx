import type { JSX } from "preact";
import type { Words } from "../kit/words";
import type { ProjectorSnapshot } from "../wire/room";
import type { Opened } from "./actions";
import { Faults } from "./Banners";
import { Confirm } from "./Confirm";
import { AdviceDialog } from "./joining/Advice";
import { ClaimsDialog } from "./joining/Claims";
import { MemberDialog } from "./joining/MemberDialog";
import { liveDialogOf } from "./live/dialogs";
import { SetupDialog } from "./match/Setup";

/** The dialog that was opened, while there is still something for it to be about. */
export function dialogOf(
  snapshot: ProjectorSnapshot,
  opened: Opened | null,
  words: Words,
): JSX.Element | undefined | false {
  const { t } = words;
  const { match, live, members, claims, door } = snapshot;
  const ofLive = live && opened && liveDialogOf(live, opened, words);
  if (ofLive) return ofLive;
  const running = match?.stage === "running";
  switch (opened?.name) {
    case "setup":
      return !running && live?.stage !== "running" && <SetupDialog snapshot={snapshot} />;
    case "stop":
      return (
        running &&
        match.id === opened.id && (
          <Confirm
            intent={{ type: "stop", match: match.id }}
            title={t("projector.stop.ask")}
            text={t("projector.stop.about")}
            yes={t("projector.stop.yes")}
          />
        )
      );
    case "close-lan":
      return (
        door.reach === "lan" && (
          <Confirm
            intent={{ type: "lan", on: false }}
            title={t("projector.lan.ask")}
            text={t("projector.lan.about")}
            yes={t("projector.lan.yes")}
          />
        )
      );
    case "member": {
      const member = members.find(({ id }) => id === opened.id);
      return member && <MemberDialog member={member} playing={running} />;
    }
    case "advice":
      return <AdviceDialog door={door} />;
    case "claims":
      return claims.length > 0 && <ClaimsDialog claims={claims} members={members} />;
    case "faults":
      return <Faults faults={snapshot.faults} />;
  }
}
