import { hasManyTrios } from "../../../domains/genetics/present";
import type { Parts } from "../../../studies/introgression/study";
import { BENCHMARK_PANELS, type PanelProps, type StudyPanel } from "../props";
import { GeneFlowPanel } from "./GeneFlowPanel";
import { GenomePanel } from "./GenomePanel";
import { HeatMapPanel } from "./HeatMapPanel";
import { StatisticsPanel } from "./StatisticsPanel";

export { Provider } from "./Provider";
export { QuestionPanel } from "./QuestionPanel";

const hasTrios = ({ answer }: PanelProps<Parts>): boolean => answer.trios.length > 0;

export const PANELS: StudyPanel<Parts>[] = [
  { id: "answer", title: "Gene flow", region: "right", fills: true, Content: GeneFlowPanel },
  {
    id: "statistics",
    title: "Statistics",
    region: "main",
    shows: hasTrios,
    Content: StatisticsPanel,
  },
  {
    id: "windows",
    title: "Genome",
    region: "main",
    fills: true,
    shows: hasTrios,
    Content: GenomePanel,
  },
  // Last, so that no other tab moves when a run turns out to have one trio.
  {
    id: "trios",
    title: "Trios",
    region: "main",
    fills: true,
    shows: ({ answer }) => hasManyTrios(answer),
    Content: HeatMapPanel,
  },
];
export const EXPECTED = [...BENCHMARK_PANELS, "scaling", "statistics", "windows", "trios"];
