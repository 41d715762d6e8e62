import type { Rerun } from "../../state/open";
import { useView } from "../../state/view";

/** Runs again with this selection, whose dataset then becomes the chosen one. */
export function measure(rerun: Rerun, selection: string): void {
  useView.setState({ dataset: "", read: "" });
  rerun({ settings: { selection } });
}
