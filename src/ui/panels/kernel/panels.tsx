import { answerPanel, PLACEMENT_PANEL } from "../answer-panel";
import { BENCHMARK_PANELS } from "../props";

export { QuestionPanel } from "./QuestionPanel";

export const PANELS = [answerPanel("The answers"), PLACEMENT_PANEL];
export const EXPECTED = [...BENCHMARK_PANELS, "scaling"];
