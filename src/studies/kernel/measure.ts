import type { Run } from "../../engine/run";
import type { Input } from "./answer";
import type { Script } from "./module";
import type { Params } from "./params";
import { Race } from "./race";
import type { Tasks } from "./tasks";

export async function measure(run: Run<Tasks>, script: Script, params: Params): Promise<void> {
  run.stage("Loading the module");
  const race = new Race(run, script, params);
  await race.load();
  const input: Input = { file: script.name, bytes: new Blob([script.code]).size, size: race.size };
  run.publish({ input, answer: await race.variants() });
  await race.sizes();
  await race.scaling();
}
