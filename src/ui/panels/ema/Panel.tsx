import { answerSection } from "../../../studies/ema/study";
import { placementPanel } from "../answer-panel";

export const Panel = placementPanel("The averages", answerSection);
