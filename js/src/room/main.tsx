import { asAnywidget } from "../kit/transport";
import { showRoom } from "./show";

export const show = showRoom();

export default asAnywidget(show);
