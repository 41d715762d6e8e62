import { bertModel } from "../../domains/training/bert/model";
import type { BertPlan } from "../../domains/training/bert/plan";
import { TrainingTasks } from "../../domains/training/tasks";

export class Tasks extends TrainingTasks<BertPlan> {
  protected build = bertModel;
}
