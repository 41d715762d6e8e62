import { cnnModel } from "../../domains/training/cnn/model";
import type { CnnPlan } from "../../domains/training/cnn/plan";
import { TrainingTasks } from "../../domains/training/tasks";

export class Tasks extends TrainingTasks<CnnPlan> {
  protected build = cnnModel;
}
