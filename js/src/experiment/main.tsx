import { mount } from "../kit/mount";
import { Experiment } from "./Experiment";
import style from "./experiment.css";
import type { ExperimentScreen } from "./screen";

export default mount<ExperimentScreen>(style, (screen) => <Experiment screen={screen} />);
