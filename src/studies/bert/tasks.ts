import { TrainingTasks } from "../training/tasks";
import { bertModel } from "./model";
import type { BertPlan } from "./plan";

export class Tasks extends TrainingTasks<BertPlan> {
  protected build = bertModel;
}
