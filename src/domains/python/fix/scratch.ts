/** A private temporary folder, and a process that tidies up after whyslow even if that is killed. */
import { spawn, spawnSync, type ChildProcessByStdio } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { InputError } from "../../../report/input-error";
import tidy from "./tidy.sh?raw";

export class Scratch {
  readonly path = realpathSync(mkdtempSync(join(tmpdir(), "whyslow-fix-")));
  /** Real files that a trial has changed, as they were before. */
  readonly aside = this.folder("aside");
  private readonly guardian: ChildProcessByStdio<Writable, null, null>;
  private readonly tidied: Promise<unknown>;

  constructor() {
    this.guardian = spawn("sh", ["-c", tidy, "sh", "at-the-end", this.path], {
      cwd: "/",
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
    });
    this.guardian.stdin.on("error", () => {});
    this.tidied = once(this.guardian, "exit");
  }

  folder(name: string): string {
    const path = join(this.path, name);
    mkdirSync(path, { recursive: true });
    return path;
  }

  /** The process group to end if whyslow dies, or none. */
  guard(group?: number): void {
    this.guardian.stdin.write(`${group ?? ""}\n`);
  }

  putBack(): void {
    if (readdirSync(this.aside).length === 0) return;
    const args = ["-c", tidy, "sh", "between-trials", this.path];
    const { status, stderr } = spawnSync("sh", args, { encoding: "utf8" });
    if (status !== 0)
      throw new InputError(`A file could not be put back. Its copy is in ${this.aside}. ${stderr}`);
  }

  async remove(): Promise<void> {
    this.guardian.stdin.end();
    await this.tidied;
  }
}
