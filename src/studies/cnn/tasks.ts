import { TrainingTasks } from "../training/tasks";
import { cnnModel } from "./model";
import type { CnnPlan } from "./plan";

export class Tasks extends TrainingTasks<CnnPlan> {
  protected build = cnnModel;
}
