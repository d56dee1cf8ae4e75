import { mount } from "../kit/mount";
import { asAnywidget } from "../kit/transport";
import type { ExperimentSnapshot } from "../wire/classroom";
import type { LectureSnapshot } from "../wire/lecture";
import style from "./classroom.css";
import { Lecture } from "./Lecture";
import { Solo } from "./solo/Solo";

export const show = mount<{ snapshot: ExperimentSnapshot | LectureSnapshot }>(style, (snapshot) =>
  snapshot.kind === "lecture" ? <Lecture snapshot={snapshot} /> : <Solo snapshot={snapshot} />,
);

export default asAnywidget(show);
