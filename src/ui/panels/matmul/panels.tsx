import { answerPanel } from "../answer-panel";
import { BENCHMARK_PANELS } from "../props";

export const PANELS = [answerPanel("The product")];
export const EXPECTED = [...BENCHMARK_PANELS, "gpu", "scaling", "roofline"];
