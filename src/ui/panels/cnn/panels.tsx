import type { Parts } from "../../../studies/cnn/study";
import { trainingPanels } from "../training/panels";

export { EXPECTED } from "../training/panels";

export const PANELS = trainingPanels<Parts>("Dev", ({ results, answer }) => ({
  title: "Epoch",
  steps: answer.plannedSteps / results.params.epochs,
}));
