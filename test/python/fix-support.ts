/** A user's folder, and `whyslow fix` run in it. */
import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { Attempt, FixAnswer } from "../../src/domains/python/attempts";
import type { Report } from "../../src/report/schema";

export const PYTHON = process.env.PYTHON ?? "";
const WHYSLOW = resolve("dist/node/whyslow.js");

/** An edit deletes this line, and is then far faster however busy the machine is. */
export const SLOW = "import time; time.sleep(0.7)\n";

export interface Ended {
  status: number | null;
  stderr: string;
  report: Report<{ input: object; params: object; answer: FixAnswer }>;
  attempt: Attempt;
}

export class Project {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "fix-test-")));
  /** With a space, as people's folders have. */
  readonly cwd = join(this.root, "my work");
  readonly temporary = join(this.root, "tmp");

  constructor(files: Record<string, string> = {}) {
    for (const folder of [this.cwd, this.temporary]) mkdirSync(folder);
    this.write(files);
    onTestFinished(() => rmSync(this.root, { recursive: true, force: true }));
  }

  write(files: Record<string, string>): void {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), content);
    }
  }

  path = (name: string): string => resolve(this.cwd, name);
  read = (name: string): string => readFileSync(this.path(name), "utf8");

  python(code: string): string {
    const { stdout, stderr } = spawnSync(PYTHON, ["-c", code], { cwd: this.cwd, encoding: "utf8" });
    return stdout + stderr;
  }

  /** Every file, with the time of its last change. */
  state(): Record<string, number> {
    const names = readdirSync(this.root, { recursive: true, encoding: "utf8" });
    const files = names.filter((name) => lstatSync(join(this.root, name)).isFile());
    return Object.fromEntries(
      files
        .filter((name) => !name.startsWith("tmp/"))
        .map((name) => [name, lstatSync(join(this.root, name)).mtimeMs]),
    );
  }

  start(flags: string[], argv = [PYTHON, "main.py"], env = {}): ChildProcessWithoutNullStreams {
    return spawn(process.execPath, [WHYSLOW, "fix", "--json", ...flags, "--", ...argv], {
      cwd: this.cwd,
      env: { ...process.env, TMPDIR: this.temporary, OPENBLAS_NUM_THREADS: "1", ...env },
    });
  }

  fix(flags: string[], argv?: string[], env = {}): Promise<Ended> {
    return endOf(this.start(flags, argv, env));
  }

  /** Judges `edited` as a new main.py. */
  judge(edited: string, ...flags: string[]): Promise<Ended> {
    this.write({ "../edited.py": edited });
    return this.fix(["--with", "../edited.py", ...flags]);
  }
}

export async function endOf(child: ChildProcessWithoutNullStreams): Promise<Ended> {
  let stderr = "";
  child.stderr.on("data", (piece) => (stderr += piece));
  const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
  const report = stdout === "" ? undefined : JSON.parse(stdout);
  return { status, stderr, report, attempt: report?.answer.fixes[0] };
}
