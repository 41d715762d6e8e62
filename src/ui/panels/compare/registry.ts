/** Every panel of a comparison. */
import type { PanelSpec } from "../props";
import { ChangesPanel } from "./ChangesPanel";
import { DifferentialFlame } from "./DifferentialFlame";
import { OverlayPanel } from "./OverlayPanel";
import type { ComparisonProps } from "./props";
import { SelectedChange } from "./SelectedChange";
import { SummaryPanel } from "./SummaryPanel";
import { WorkloadsPanel } from "./WorkloadsPanel";

/** In the order of their tabs. Profiles have one time each, so their stacks lead; otherwise the times do. */
export function comparisonPanels({ changes }: ComparisonProps): PanelSpec<ComparisonProps>[] {
  return [
    { id: "findings", title: "Findings", region: "side", fills: true, Content: SummaryPanel },
    {
      id: "selection",
      title: "Selection",
      region: "details",
      shows: ({ differential }) => Boolean(differential ?? changes),
      Content: SelectedChange,
    },
    {
      id: "flame",
      title: "Flame graph",
      region: changes ? "main" : "right",
      fills: true,
      shows: ({ differential }) => differential !== null,
      Content: DifferentialFlame,
    },
    {
      id: "functions",
      title: "Functions",
      region: "left",
      shows: () => changes !== null,
      Content: ChangesPanel,
    },
    {
      id: "workloads",
      title: "Times",
      region: changes ? "left" : "main",
      shows: ({ comparison }) => comparison.workloads.length > 0,
      Content: WorkloadsPanel,
    },
    {
      id: "scaling",
      title: "Core scaling",
      region: "left",
      fills: true,
      shows: ({ overlays }) => overlays.length > 0,
      Content: OverlayPanel,
    },
  ];
}
