import { mount } from "../kit/mount";
import { Experiment } from "./Experiment";
import style from "./experiment.css";
import { Lecture } from "./Lecture";
import type { ExperimentScreen, LectureScreen } from "./screen";

export default mount<ExperimentScreen | LectureScreen>(style, (screen) =>
  screen.kind === "lecture" ? <Lecture screen={screen} /> : <Experiment screen={screen} />,
);
