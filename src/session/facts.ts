import { describeMachine } from "../document/tables/timings";
import type { Report } from "../report/schema";
import type { Study } from "../studies/study";

/** What was studied, and on which machine. A run that has only begun has no input yet. */
export function factsOf({ input, machine }: Report, study: Study): string[] {
  return [
    Object.keys(input).length > 0 ? study.describeInput(input) : "",
    study.recordedElsewhere ? "" : describeMachine(machine),
  ].filter(Boolean);
}
