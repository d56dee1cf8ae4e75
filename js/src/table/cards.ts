import type { Lot } from "../wire/table";

export type Auction = Lot["auction"];
export type CardId = string;

export const AUCTIONS: Auction[] = ["open", "once-around", "sealed", "fixed-price", "double"];
