import type { Rerun } from "../../../widgets/panel";
import type { Answer } from "../answer";
import type { Detail } from "../explorer";
import type { Choice } from "./useChoice";
import type { Shown } from "./useShown";

export interface CardProps {
  answer: Answer;
  choice: Choice;
  shown: Shown;
  /** Absent for a link or a saved Report, where only what the answer holds can be shown. */
  counts: Detail | undefined;
  rerun: Rerun;
}
