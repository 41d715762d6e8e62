import { study } from "../../../studies/matmul/study";
import { answerPanel } from "../answer-panel";

export const Panel = answerPanel("The product", study.present);
