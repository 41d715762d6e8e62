import { modulesOf } from "../../program/callers";
import { stringOf } from "../../program/operations";
import type { Program } from "../../program/program";
import type { Rewrite, Rewrites } from "../../rewrite";
import { withKeywords } from "../../syntax/arguments";
import { insertAfter, insertBefore } from "../../syntax/edit";
import { calledName, fullName } from "../../syntax/imports";
import { argumentOf, descendants, is, numberOf, textOf } from "../../syntax/query";
import { variableOf } from "../../syntax/scopes";
import { spell } from "../../syntax/spell";
import { replaceExpression } from "../../syntax/substitute";
import type { Expression, Module, Node, Statement } from "../../syntax/tree";
import { offer, refuse, rewriteOf } from "../draft";
import type { HandOut } from "../pools/hand-outs";

const VARIABLES = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"];
const SETTERS = /^(?:(?:torch|numba|mkl)\.set_num_threads|threadpoolctl\.threadpool_limits)$/;

/** A variable's name may also come from a loop over several. */
function namesThreads(key: Expression): boolean {
  const loop = is(key, "Name") ? variableOf(key.id, key).definitions[0]?.parent : null;
  return descendants(is(loop, "For") ? loop.iter : key, "Constant").some((each) =>
    stringOf(each)?.endsWith("_THREADS"),
  );
}

function settingIn(node: Node): { value: Expression; isText: boolean } | null {
  if (is(node, "Assign")) {
    const [target] = node.targets;
    const isVariable = is(target, "Subscript") && fullName(target.value) === "os.environ";
    return isVariable && namesThreads(target.slice) ? { value: node.value, isText: true } : null;
  }
  if (!is(node, "Call")) return null;
  const name = calledName(node) ?? "";
  if (name === "os.environ.setdefault" && node.args[1] && namesThreads(node.args[0]))
    return { value: node.args[1], isText: true };
  const value = SETTERS.test(name)
    ? argumentOf(node, 0, "limits")
    : argumentOf(node, null, "inner_max_num_threads");
  return value && { value, isText: false };
}

/** Where the program itself asks for more than one thread. */
export const settingsOf = (program: Program): Node[] =>
  descendants(modulesOf(program), "Assign", "Call").filter((node) => {
    const value = settingIn(node)?.value;
    return value && numberOf(value) !== 1 && stringOf(value) !== "1";
  });

function lowered(program: Program, threads: number): Rewrite | null {
  const changes = settingsOf(program).map((at) => {
    const { value, isText } = settingIn(at)!;
    return { at, edits: [replaceExpression(value, isText ? `"${threads}"` : String(threads))] };
  });
  return changes.length > 0 ? rewriteOf("Ask for fewer threads", ...changes) : null;
}

/** The main process keeps all its threads. */
function limitedInWorkers(program: Program, { maker }: HandOut, threads: number): Rewrite | null {
  const { call, family, workers } = maker;
  if (workers !== "processes" || (family !== "pool" && family !== "executor")) return null;
  if (
    !program.hasPackage("threadpoolctl") ||
    argumentOf(call, family === "pool" ? 1 : 2, "initializer")
  )
    return null;
  const limits = spell("threadpoolctl.threadpool_limits", call);
  const keywords = { initializer: limits.text, initargs: `(${threads},)` };
  return rewriteOf("Limit the library's threads in each worker", {
    at: call,
    edits: [limits.edits, withKeywords(call, keywords)],
  });
}

function scriptOf(program: Program): Module | null {
  const root = program.activities
    .map(({ calls }) => calls.find(({ library }) => library === null))
    .find((call) => call?.name === "<module>");
  return root ? program.module(root.file) : null;
}

/** A library reads these as it loads, so they go above every import. */
function limitedFromStart(program: Program, threads: number): Rewrite {
  const isPreamble = (each: Statement): boolean =>
    is(each, "Expr")
      ? is(each.value, "Constant")
      : is(each, "ImportFrom") && each.module === "__future__";
  const first = scriptOf(program)?.body.find((each) => !isPreamble(each));
  if (!first) refuse("The script's beginning was not found.");
  const usesNumba = program.processes.some(({ packages }) => packages.numba);
  const lines = [...VARIABLES, ...(usesNumba ? ["NUMBA_NUM_THREADS"] : [])].map(
    (name) => `os.environ["${name}"] = "${threads}"`,
  );
  const settings = `\n${lines.join("\n")}\n`;
  const edits =
    textOf(first) === "import os"
      ? insertAfter(first, settings)
      : insertBefore(first, `import os\n${settings}`);
  return rewriteOf("Limit the library's threads before it is imported", { at: first, edits });
}

export function fewerThreads(
  program: Program,
  handOut: HandOut | undefined,
  threads: number,
): Rewrites {
  return offer(
    () => lowered(program, threads),
    () => (handOut ? limitedInWorkers(program, handOut, threads) : null),
    () => (settingsOf(program).length > 0 ? null : limitedFromStart(program, threads)),
  );
}
