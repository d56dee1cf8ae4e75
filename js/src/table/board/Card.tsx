import type { JSX } from "preact";
import { Shape } from "../../kit/Icon";
import type { Artist } from "../../wire/table";
import { colours } from "../art";
import type { Auction, CardId } from "../cards";
import { useScene } from "../scene";
import { useFlight } from "./motion";

interface Props {
  card: CardId;
  /** Selects where it flies in from. */
  from?: string;
}

/** A painting with its artist and auction icon. What holds it sets its width and gives it a name. */
export function Card({ card, from }: Props): JSX.Element {
  const { art, tell } = useScene();
  const { artist, url } = art.painting(card);
  return (
    <span
      class="card"
      style={colours(artist)}
      data-card={card}
      ref={useFlight<HTMLSpanElement>(from)}
      aria-hidden="true"
    >
      <img src={url} alt="" draggable={false} />
      <span class="badge">
        <AuctionIcon auction={tell.auctionOf(card)} />
      </span>
      <span class="plate">
        <Shape path={artist.emblem} />
        <span class="signed">{artist.name}</span>
      </span>
    </span>
  );
}

/** A painting too small for words. */
export function Miniature({
  card,
  from,
  badge,
  advised,
}: Props & { badge?: boolean; advised?: boolean }): JSX.Element {
  const { art, tell } = useScene();
  const { artist, url } = art.painting(card);
  return (
    <span
      class="miniature"
      data-advised={advised}
      style={colours(artist)}
      data-card={card}
      ref={useFlight<HTMLSpanElement>(from)}
    >
      <img src={url} alt="" draggable={false} />
      <Shape path={artist.emblem} />
      {badge && <AuctionIcon auction={tell.auctionOf(card)} />}
    </span>
  );
}

/** The once-around arrow turns the way the bidding goes at this table. */
export function AuctionIcon({ auction }: { auction: Auction }): JSX.Element {
  const { art, tell } = useScene();
  return <Shape path={art.icons[auction]} mirrored={tell.runsCounterClockwise(auction)} />;
}

export function Emblem({ artist }: { artist: Artist | undefined }): JSX.Element {
  return (
    <span class="emblem" style={colours(artist)}>
      <Shape path={artist?.emblem ?? ""} />
    </span>
  );
}
