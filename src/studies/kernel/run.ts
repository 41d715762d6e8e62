import type { Run } from "../../engine/run";
import { readSmallText } from "../../io/content";
import type { StudyFile } from "../../session/identify";
import { measure } from "./measure";
import { mayRunModules } from "./module";
import type { Params } from "./params";
import type { Tasks } from "./tasks";

const MAX_BYTES = 1e6;

/** The command runs the module that it was given. The page only shows it, and its panel takes over. */
export async function runStudy(
  run: Run<Tasks>,
  [{ ref }]: readonly StudyFile[],
  params: Params,
): Promise<void> {
  const script = { name: ref.name, code: readSmallText(ref, MAX_BYTES, "a module") };
  if (mayRunModules()) return measure(run, script, params);
  run.ask({
    message: "This file is a program. Nothing in it has run yet.",
    detail: { script, params },
  });
}
