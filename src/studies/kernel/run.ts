import { readSmallText } from "../../io/content";
import type { RunStudy } from "../runner";
import { measure } from "./measure";
import { mayRunModules } from "../../domains/kernel-module/module";
import type { Parts } from "./study";

const MAX_BYTES = 1e6;

/** The command runs the module that it was given. The page only shows it, and its panel takes over. */
export const runStudy: RunStudy<Parts> = async (run, [{ ref }], params) => {
  const script = { name: ref.name, code: readSmallText(ref, MAX_BYTES, "a module") };
  if (mayRunModules()) return measure(run, script, params);
  return run.ask({
    message: "This file is a program. Nothing in it has run yet.",
    detail: { script, params },
  });
};
