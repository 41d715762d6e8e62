import { answerSection } from "../../../studies/glm/study";
import { placementPanel } from "../answer-panel";

export const Panel = placementPanel("The gradient", answerSection);
