import { bertModel } from "../bert/model";
import type { BertPlan } from "../bert/plan";
import { cnnModel } from "../cnn/model";
import type { CnnPlan } from "../cnn/plan";
import type { Model } from "./model";

/** A model and its data, as plain data that can be sent to a worker. */
export type Plan = CnnPlan | BertPlan;

export function buildModel(plan: Plan): Model {
  return "architecture" in plan ? bertModel(plan) : cnnModel(plan);
}
