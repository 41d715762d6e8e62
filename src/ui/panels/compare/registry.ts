/** Every panel of a comparison. */
import type { PanelSpec } from "../props";
import { ChangesPanel } from "./ChangesPanel";
import { DifferentialFlame } from "./DifferentialFlame";
import { OverlayPanel } from "./OverlayPanel";
import type { ComparisonProps } from "./props";
import { SelectedChange } from "./SelectedChange";
import { SummaryPanel } from "./SummaryPanel";
import { WorkloadsPanel } from "./WorkloadsPanel";

/** In the order of their tabs. */
export const COMPARISON_PANELS: readonly PanelSpec<ComparisonProps>[] = [
  { id: "findings", title: "Findings", region: "side", fills: true, Content: SummaryPanel },
  {
    id: "selection",
    title: "Selection",
    region: "details",
    shows: ({ differential, changes }) => Boolean(differential ?? changes),
    Content: SelectedChange,
  },
  {
    id: "flame",
    title: "Where the time moved",
    region: "main",
    fills: true,
    shows: ({ differential }) => differential !== null,
    Content: DifferentialFlame,
  },
  {
    id: "scaling",
    title: "Core scaling",
    region: "left",
    fills: true,
    shows: ({ overlays }) => overlays.length > 0,
    Content: OverlayPanel,
  },
  {
    id: "functions",
    title: "Functions",
    region: "right",
    shows: ({ changes }) => changes !== null,
    Content: ChangesPanel,
  },
  {
    id: "workloads",
    title: "Times",
    region: "right",
    shows: ({ comparison }) => comparison.workloads.length > 0,
    Content: WorkloadsPanel,
  },
];
