import { answerSection } from "../../../studies/kernel/study";
import { placementPanel } from "../answer-panel";

export { QuestionPanel } from "./QuestionPanel";

export const Panel = placementPanel("The answers", answerSection);
