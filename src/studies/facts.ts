import type { Report } from "../report/schema";
import { describeMachine } from "../report/timing-tables";
import type { Study } from "./study";

/** What was studied, and on which machine. A run that has only begun has no input yet. */
export function factsOf({ input, machine }: Report, study: Study): string[] {
  return [
    Object.keys(input).length > 0 ? study.describeInput(input) : "",
    study.recordedElsewhere ? "" : describeMachine(machine),
  ].filter(Boolean);
}
