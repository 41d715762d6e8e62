import { study } from "../../../studies/suite/study";
import { answerPanel } from "../answer-panel";

export const Panel = answerPanel("The workloads", study.present);
