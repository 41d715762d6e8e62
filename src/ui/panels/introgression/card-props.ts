import type { StoredCounts } from "../../../domains/genetics/analyse";
import type { Answer } from "../../../domains/genetics/answer";
import type { Rerun } from "../../state/open";
import type { Choice } from "./useChoice";
import type { Shown } from "./useShown";

export interface CardProps {
  answer: Answer;
  choice: Choice;
  shown: Shown;
  /** Absent for a link or a saved Report, where only what the answer holds can be shown. */
  counts: StoredCounts | undefined;
  rerun: Rerun;
}
