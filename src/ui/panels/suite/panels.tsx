import { answerPanel } from "../answer-panel";
import { BENCHMARK_PANELS } from "../props";

export const PANELS = [answerPanel("The workloads")];
export const EXPECTED = [...BENCHMARK_PANELS, "roofline"];
