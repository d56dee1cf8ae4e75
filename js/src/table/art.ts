import type { Artist, Pictures } from "../wire/table";
import { AUCTIONS, type Auction, type CardId } from "./cards";

export interface Painting {
  artist: Artist;
  auction: Auction;
  url: string;
}

export class Art {
  readonly artists: Artist[];
  readonly icons: Record<Auction, string>;
  private readonly paintings = new Map<CardId, Painting>();

  constructor({ artists, icons }: Pictures) {
    this.artists = artists;
    this.icons = icons;
    for (const artist of artists) {
      for (const auction of AUCTIONS) {
        artist.paintings[auction].forEach((svg, index) => {
          const url = `data:image/svg+xml,${encodeURIComponent(svg)}`;
          this.paintings.set(`${artist.id}-${auction}-${index + 1}`, { artist, auction, url });
        });
      }
    }
  }

  painting(card: CardId | null | undefined): Painting {
    const painting = this.paintings.get(card ?? "");
    if (!painting) throw new Error(`No painting for ${card}`);
    return painting;
  }
}

/** Sets `--artist` and `--on-artist` for an element and what is in it. */
export function colours(artist: Artist | undefined): Record<string, string> {
  return artist ? { "--artist": artist.colour, "--on-artist": artist.ink } : {};
}
