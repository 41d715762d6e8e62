import { answerPanel, PLACEMENT_PANEL } from "../answer-panel";
import { BENCHMARK_PANELS } from "../props";

export const PANELS = [answerPanel("The gradient"), PLACEMENT_PANEL];
export const EXPECTED = [...BENCHMARK_PANELS, "gpu", "placement", "scaling", "roofline", "sizes"];
