// Finds the corpus's programs, records them, and holds a Report to their labels. See README.md.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative, resolve } from "node:path";
import { PYTHON } from "../scripts/chosen-files.mjs";

const ROOT = join(import.meta.dirname, "..");
export const WHYSLOW = join(ROOT, "dist/node/whyslow.js");

function labelsIn(folder, file) {
  const lines = readFileSync(join(folder, file), "utf8").split("\n");
  return lines.flatMap((text, at) => {
    const rules = /# slow: ([\w, -]+)$/.exec(text.trimEnd())?.[1].split(/, */);
    return rules ? [{ file, line: at + 1, rules }] : [];
  });
}

/** A program is a script, or a folder with a main.py. */
export function programsIn(path) {
  const name = relative(import.meta.dirname, path);
  if (!statSync(path).isDirectory()) {
    const [folder, script] = [join(path, ".."), basename(path)];
    return path.endsWith(".py") ? [{ name, path, script, labels: labelsIn(folder, script) }] : [];
  }
  if (!existsSync(join(path, "main.py")))
    return readdirSync(path).flatMap((each) => programsIn(join(path, each)));
  const files = readdirSync(path, { recursive: true }).filter((each) => each.endsWith(".py"));
  return [{ name, path, script: "main.py", labels: files.flatMap((file) => labelsIn(path, file)) }];
}

/** In a copy, since programs write files. */
export function inCopy({ path, script }, work) {
  const cwd = mkdtempSync(join(tmpdir(), "whyslow-corpus-"));
  try {
    cpSync(path, path.endsWith(".py") ? join(cwd, script) : cwd, { recursive: true });
    return work(cwd);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export function reportOf(program, keep) {
  return inCopy(program, (cwd) => {
    if (keep) mkdirSync(keep, { recursive: true });
    const recording = resolve(keep ?? cwd, `${program.name.replaceAll(/\W/g, "-")}.whyslow`);
    if (!existsSync(recording)) {
      const args = [join(ROOT, "dist/recorder"), "--out", recording, program.script];
      const { status, stderr } = spawnSync(PYTHON, args, { cwd, encoding: "utf8" });
      if (status !== 0) console.error(`${program.name} ended with status ${status}:\n${stderr}`);
    }
    const args = [WHYSLOW, "run", recording, "--json"];
    return JSON.parse(execFileSync(process.execPath, args, { maxBuffer: 1e8 }));
  });
}

/** Only the first finding counts. A named cause must be above `info`. */
export function judge({ labels }, { findings: [first], answer }) {
  if (labels.length === 0) return { healthy: true, quiet: (first?.severity ?? "info") === "info" };
  const isRemark = ["hot-line", "single-threaded"].includes(first?.rule);
  return {
    slow: true,
    line: labels.some(({ file, line }) => file === first?.file && line === first.line),
    cause:
      labels.some(({ rules }) => rules.includes(first?.rule)) &&
      (isRemark || first.severity !== "info"),
    rewritten: answer.suggestions.some(({ diff }) => diff),
  };
}

export function describe({ labels }, { findings, answer }) {
  const wanted = labels.map(({ line, rules }) => `${rules.join("|")}:${line}`).join(" ");
  const got = findings.map(({ rule, line, severity }) => `${rule}:${line} (${severity})`);
  return `${answer.wall.toFixed(1)} s; wanted ${wanted || "quiet"}; got ${got.join(", ")}`;
}
