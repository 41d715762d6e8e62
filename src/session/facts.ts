import { describeMachine } from "../document/tables/timings";
import type { Results } from "../report/schema";
import type { Study } from "../studies/study";

/** What was studied, and on which machine. A run that has only begun has no input yet. */
export function factsOf({ input, machine }: Results, study: Study): string[] {
  return [
    input ? study.describeInput(input) : "",
    study.recordedElsewhere ? "" : describeMachine(machine),
  ].filter(Boolean);
}
