import { classifyFile } from "../../domains/genetics/detect";
import type { Recognise } from "../runner";

export const recognise: Recognise = classifyFile;
