import { mount } from "../kit/mount";
import { asAnywidget } from "../kit/transport";
import type { ExperimentSnapshot } from "../wire/classroom";
import type { LectureSnapshot } from "../wire/lecture";
import style from "./classroom.css";
import { Experiment } from "./Experiment";
import { Lecture } from "./Lecture";

export const show = mount<{ snapshot: ExperimentSnapshot | LectureSnapshot }>(style, (snapshot) =>
  snapshot.kind === "lecture" ? <Lecture snapshot={snapshot} /> : <Experiment snapshot={snapshot} />,
);

export default asAnywidget(show);
