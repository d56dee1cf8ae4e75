// A room's own page. `room/server/page.py` puts this script and the paintings in it.
import { sheetOf } from "../../kit/mount";
import { showRoom } from "../show";
import style from "../styles/page.css";
import { keyFor } from "./key";
import { Socket } from "./socket";

const room = location.pathname;
const url = `${location.origin.replace(/^http/, "ws")}${room}/socket`;
const main = document.querySelector("main") as HTMLElement;
const pictures = JSON.parse(document.getElementById("pictures")?.textContent ?? "");

document.adoptedStyleSheets = [sheetOf(":root { color-scheme: light dark } body { margin: 0 }")];
// Until now it says that the browser is too old.
main.replaceChildren();
showRoom({ style })(main, new Socket(url, keyFor(room), pictures));
// From here `keepFocus` moves it on, to the name's field or to whatever is asked.
main.firstElementChild?.shadowRoot?.querySelector<HTMLElement>(".frame")?.focus();
