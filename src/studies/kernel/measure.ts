import type { Run } from "../../engine/run";
import { errorMessage, fileError } from "../../report/input-error";
import type { Input } from "./answer";
import type { Script } from "./module";
import type { Params } from "./params";
import { Race } from "./race";
import type { Tasks } from "./tasks";

async function measureAll(run: Run<Tasks>, script: Script, params: Params): Promise<void> {
  run.stage("Loading the module");
  const race = new Race(run, script, params);
  await race.load();
  const input: Input = { file: script.name, bytes: new Blob([script.code]).size, size: race.size };
  run.publish({ input, answer: await race.variants() });
  await race.sizes();
  await race.scaling();
}

/** A module can end its own worker: by exiting, by filling the memory, or with a stray rejection. */
export function measure(run: Run<Tasks>, script: Script, params: Params): Promise<void> {
  return measureAll(run, script, params).catch((error: unknown) => {
    const reason = /^Worker \d+ crashed: (.*)/.exec(errorMessage(error))?.[1];
    throw reason === undefined
      ? error
      : fileError(script.name, null, `it ended its worker: ${reason}`);
  });
}
