// Scores `whyslow fix` on the slow programs: node corpus/fix.mjs [--keep DIR] PATH...
// A kept patch is applied by `patch`, and its output checked here again, apart from whyslow's own check.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { median } from "../bench/support/measure.mjs";
import { PYTHON } from "../scripts/chosen-files.mjs";
import { inCopy, programsIn, WHYSLOW } from "./programs.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { keep: { type: "string" } },
});

const output = (cwd, command, args, input) =>
  execFileSync(command, args, { cwd, input, encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 });

const printedWith = (program, patch) =>
  inCopy(program, (cwd) => {
    if (patch) output(cwd, "patch", ["-p1"], patch);
    return output(cwd, PYTHON, [program.script]);
  });

const slow = positionals.flatMap(programsIn).filter(({ labels }) => labels.length > 0);
const gains = [];
let changed = 0;
for (const program of slow) {
  const args = [WHYSLOW, "fix", "--json", "--", PYTHON, program.script];
  let json;
  try {
    json = inCopy(program, (cwd) => output(cwd, process.execPath, args));
  } catch ({ stderr }) {
    console.log(`refused  ${program.name}  ${stderr.trim().split("\n").at(-1)}`);
    continue;
  }
  if (values.keep) {
    mkdirSync(values.keep, { recursive: true });
    writeFileSync(join(values.keep, `${basename(program.path, ".py")}.json`), json);
  }
  const { patch, fixes, patched } = JSON.parse(json).answer;
  if (!patch) {
    const reasons = fixes.map(({ reason }) => reason).join(" ") || "No rewrite.";
    console.log(`none     ${program.name}  ${reasons}`);
    continue;
  }
  const isSame = printedWith(program, patch) === printedWith(program);
  console.log(`${isSame ? "kept   " : "CHANGED"}  ${program.name}  ${patched.speedup.toFixed(1)}×`);
  gains.push(patched.speedup);
  changed += Number(!isSame);
}
console.log(
  `Of ${slow.length} slow programs, ${gains.length} got a patch, and ${changed} printed something else. The median gain is ${median(gains)?.toFixed(1)}×.`,
);
