import type { ComponentType } from "react";
import type { PartsOf, StudyId } from "../../studies/table";
import { BuildsCard } from "./compare/BuildsCard";
import { GpuCard } from "./gpu/GpuCard";
import { SizesCard } from "./gpu/SizesCard";
import type { CardProps, StudyPanels } from "./props";
import { RooflineCard } from "./roofline/RooflineCard";

/** Cards for any study. Each draws itself only if the results have what it shows. */
export const CARDS: ComponentType<CardProps>[] = [BuildsCard, GpuCard, RooflineCard, SizesCard];

export const STUDY_PANELS: { [Id in StudyId]: () => Promise<StudyPanels<PartsOf[Id]>> } = {
  introgression: () => import("./introgression/Panel"),
  power: () => import("./power/Panel"),
  ema: () => import("./ema/Panel"),
  suite: () => import("./suite/Panel"),
  matmul: () => import("./matmul/Panel"),
  svd: () => import("./svd/Panel"),
  cnn: () => import("./cnn/Panel"),
  bert: () => import("./bert/Panel"),
  glm: () => import("./glm/Panel"),
  hdf5: () => import("./hdf5/Panel"),
  profile: () => import("./profile/Panel"),
  command: () => import("./command/Panel"),
  kernel: () => import("./kernel/Panel"),
};
