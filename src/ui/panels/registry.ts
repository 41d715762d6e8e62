/** Every panel of the page: those for any study, and each study's own. */
import { compareBuilds } from "../../analysis/compare/compare";
import { countsOf } from "../../analysis/placement";
import { ceilingsOf, rooflinePoints } from "../../analysis/roofline";
import { sizeCurves } from "../../document/tables/gpu";
import { linesOf } from "../../session/view/lines";
import type { PartsOf, StudyId } from "../../studies/table";
import { BuildsPanel } from "./compare/BuildsPanel";
import { FindingsPanel } from "./findings/FindingsPanel";
import { FlamePanel } from "./flame/FlamePanel";
import { TimelinePanel } from "./flame/TimelinePanel";
import { FunctionsPanel } from "./functions/FunctionsPanel";
import { GpuPanel } from "./gpu/GpuPanel";
import { SizesPanel } from "./gpu/SizesPanel";
import type { PanelSpec, ResultsProps, StudyPanels } from "./props";
import { RooflinePanel } from "./roofline/RooflinePanel";
import { ScalingPanel } from "./scaling/ScalingPanel";
import { SelectionPanel } from "./selection/SelectionPanel";
import { SourcePanel } from "./source/SourcePanel";
import { VariantsPanel } from "./variants/VariantsPanel";

function hasTree({ results }: ResultsProps): boolean {
  return results.tree.frame.length > 0 || results.onScreen?.flame !== undefined;
}

function hasFunctions(props: ResultsProps): boolean {
  const {
    results: { answer },
    study,
  } = props.source;
  return hasTree(props) || Boolean(answer && study.listedFunctions?.(answer).rows.length);
}

function hasSweep({ results: { scaling } }: ResultsProps): boolean {
  return scaling.length > new Set(scaling.map(({ variant }) => variant)).size;
}

/** In the order of their tabs. A study's own follow. */
export const GENERAL_PANELS: readonly PanelSpec<ResultsProps>[] = [
  { id: "findings", title: "Findings", region: "side", fills: true, Content: FindingsPanel },
  {
    id: "selection",
    title: "Selection",
    region: "details",
    shows: (props) =>
      props.live ||
      hasFunctions(props) ||
      hasSweep(props) ||
      props.results.lanes.length > 0 ||
      Boolean(props.results.onScreen),
    Content: SelectionPanel,
  },
  {
    id: "flame",
    title: "Flame graph",
    region: "main",
    fills: true,
    shows: hasTree,
    Content: FlamePanel,
  },
  {
    id: "functions",
    title: "Functions",
    region: "main",
    shows: hasFunctions,
    Content: FunctionsPanel,
  },
  {
    id: "variants",
    title: "Variants",
    region: "main",
    showsVariants: true,
    shows: ({ results }) => results.variants.some(({ backend }) => backend !== "external"),
    Content: VariantsPanel,
  },
  {
    id: "workloads",
    title: "Side by side",
    region: "main",
    shows: ({ results, live }) => !live && compareBuilds(results).sides.length > 1,
    Content: BuildsPanel,
  },
  {
    id: "gpu",
    title: "GPU calls",
    region: "main",
    showsVariants: true,
    shows: ({ results }) => results.variants.some(countsOf),
    canCome: ({ machine }) => Boolean(machine.gpu),
    Content: GpuPanel,
  },
  {
    id: "timeline",
    title: "Timeline",
    region: "strip",
    fills: true,
    shows: ({ results }) => results.lanes.length > 0,
    Content: TimelinePanel,
  },
  {
    id: "source",
    title: "Source",
    region: "middle",
    fills: true,
    shows: ({ source }) => linesOf(source).rows.length > 0,
    isTall: ({ source }) => Boolean(linesOf(source).sources?.length),
    Content: SourcePanel,
  },
  {
    id: "scaling",
    title: "Core scaling",
    region: "left",
    fills: true,
    shows: hasSweep,
    canCome: ({ machine }) => machine.cores > 1,
    Content: ScalingPanel,
  },
  {
    id: "roofline",
    title: "Roofline",
    region: "left",
    fills: true,
    shows: ({ results }) =>
      rooflinePoints(results).length > 0 && ceilingsOf(results.machine).length > 0,
    Content: RooflinePanel,
  },
  {
    id: "sizes",
    title: "Size sweep",
    region: "left",
    fills: true,
    shows: ({ results }) => sizeCurves(results).length > 0,
    Content: SizesPanel,
  },
];

export const STUDY_PANELS: { [Id in StudyId]: () => Promise<StudyPanels<PartsOf[Id]>> } = {
  introgression: () => import("./introgression/panels"),
  power: () => import("./power/panels"),
  ema: () => import("./ema/panels"),
  suite: () => import("./suite/panels"),
  matmul: () => import("./matmul/panels"),
  svd: () => import("./svd/panels"),
  cnn: () => import("./cnn/panels"),
  bert: () => import("./bert/panels"),
  glm: () => import("./glm/panels"),
  hdf5: () => import("./hdf5/panels"),
  program: () => import("./program/panels"),
  profile: () => import("./profile/panels"),
  command: () => import("./command/panels"),
  kernel: () => import("./kernel/panels"),
};
