import { errorMessage, fileError } from "../../report/input-error";
import type { Outcome, StudyRun } from "../runner";
import type { Input } from "./answer";
import type { Script } from "./module";
import type { Params } from "./params";
import { Race } from "./race";
import type { Parts } from "./study";

async function measureAll(
  run: StudyRun<Parts>,
  script: Script,
  params: Params,
): Promise<Outcome<Parts>> {
  run.stage("Loading the module");
  const race = new Race(run, script, params);
  await race.load();
  const input: Input = { file: script.name, bytes: new Blob([script.code]).size, size: race.size };
  run.emit({ type: "input", input });
  const answer = await race.variants();
  run.emit({ type: "answer", answer });
  await race.sizes();
  await race.scaling();
  return { input, answer };
}

/** A module can end its own worker: by exiting, by filling the memory, or with a stray rejection. */
export function measure(
  run: StudyRun<Parts>,
  script: Script,
  params: Params,
): Promise<Outcome<Parts>> {
  return measureAll(run, script, params).catch((error: unknown) => {
    const reason = /^Worker \d+ crashed: (.*)/.exec(errorMessage(error))?.[1];
    throw reason === undefined
      ? error
      : fileError(script.name, null, `it ended its worker: ${reason}`);
  });
}
