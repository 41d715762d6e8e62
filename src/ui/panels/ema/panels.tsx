import { answerPanel, PLACEMENT_PANEL } from "../answer-panel";
import { BENCHMARK_PANELS } from "../props";

export const PANELS = [answerPanel("The averages"), PLACEMENT_PANEL];
export const EXPECTED = [...BENCHMARK_PANELS, "gpu", "scaling", "roofline", "sizes"];
