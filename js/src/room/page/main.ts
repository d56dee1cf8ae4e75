// A room's own page. `room/server/page.py` puts this script and the paintings in it.
import { sheetOf } from "../../kit/mount";
import { showRoom } from "../show";
import style from "../styles/page.css";
import { keyFor } from "./key";
import { Socket } from "./socket";

const room = location.pathname.replace(/\/$/, "");
const url = `${location.origin.replace(/^http/, "ws")}${room}/socket`;
const pictures = JSON.parse(document.getElementById("pictures")?.textContent ?? "");

document.adoptedStyleSheets = [sheetOf(":root { color-scheme: light dark } body { margin: 0 }")];
showRoom({ style })(document.querySelector("main") as HTMLElement, new Socket(url, keyFor(room), pictures));
