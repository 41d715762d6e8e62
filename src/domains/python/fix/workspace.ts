/** From the user's folder before and after the first run, to a place where the program can run again. */
import { statSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { InputError } from "../../../report/input-error";
import type { Recording } from "../recording";
import { Exposed } from "./exposed";
import { isWithin, readSource, realPath, statsOf, type Version } from "./files";
import { distantPaths, footprintOf, type Before, type Footprint } from "./footprint";
import { refusal, shownPath } from "./hazards";
import { layoutOf } from "./layout";
import { Mirror } from "./mirror";
import { redirector } from "./redirect";
import type { Scratch } from "./scratch";
import { copySmallFiles, survey } from "./survey";
import type { Trial } from "./trial";

/** A first run that is to be cut short has only these copies between it and the user's files. */
const COPIED_BYTES = { usually: 128 << 20, forCutRun: 2 * 2 ** 30 };

export class Workspace {
  private readonly before: Before;
  private readonly named: string[];
  private mirrors = 0;
  footprint: Footprint = new Map();

  /** Before the first run. `words` are what the command may name as files. */
  constructor(
    private readonly scratch: Scratch,
    private readonly cwd: string,
    words: readonly string[],
    private readonly isCutShort: boolean,
  ) {
    this.named = words.map((word) => resolve(cwd, word));
    const found = survey(cwd, this.named, scratch.path);
    const bytes = isCutShort ? COPIED_BYTES.forCutRun : COPIED_BYTES.usually;
    const copies = copySmallFiles(found, scratch.folder("before"), bytes);
    const marker = join(scratch.path, "start");
    writeFileSync(marker, "");
    this.before = { ...found, cwd, copies, startMs: statSync(marker).mtimeMs };
  }

  /** After the first run, if that was made in place. */
  takeStock(recording: Recording): void {
    const after = survey(this.cwd, this.named, this.scratch.path);
    this.footprint = footprintOf(this.before, after, recording, this.named);
  }

  /** As they were when the first run began: the user may have gone on editing. */
  sourcesOf(files: readonly string[]): Version {
    return Object.fromEntries(
      files.flatMap((file) => {
        const path = realPath(resolve(this.cwd, file));
        const text = readSource(this.before.copies.get(path) ?? path);
        return text === undefined || this.footprint.get(path) === "made" ? [] : [[file, text]];
      }),
    );
  }

  mirror(sources: readonly string[], trusts: boolean): Mirror {
    const { cwd, before, footprint } = this;
    const root = this.scratch.folder(`root-${++this.mirrors}`);
    const layout = layoutOf(root, before, footprint, trusts);
    // The shell's name for this folder may lead through a link.
    const { PWD = cwd } = process.env;
    const folders = [cwd, ...(realPath(PWD) === cwd ? [PWD] : []), ...before.listed].filter(
      (folder, at, all) => folder !== "/" && all.findIndex((each) => isWithin(folder, each)) === at,
    );

    const paths = sources.map((file) => resolve(cwd, file));
    const scripts = [...this.named.filter((path) => path.endsWith(".py")), ...paths];
    const inScripts = distantPaths(Object.values(this.sourcesOf(scripts)), cwd);
    const programs = (process.env.PATH ?? "").split(delimiter);
    // Before a run that is to be cut short, any of them may turn out to be an output.
    const matters = (path: string): boolean =>
      footprint.has(realPath(path)) ||
      scripts.includes(path) ||
      (this.isCutShort && !programs.includes(dirname(path)));
    const files = [...footprint.keys(), ...[...this.named, ...paths, ...inScripts].filter(matters)];
    const outside = [...new Set(files)].filter(
      (file) => !folders.some((each) => isWithin(file, each)),
    );
    for (const folder of new Set([...folders, ...outside.map(dirname)])) layout.reach(folder);
    return new Mirror(root, cwd, layout, redirector(root, folders, outside));
  }

  /** Only what the program names: another job in the same folder may have written the rest. */
  exposed(sources: readonly string[]): Exposed {
    const text = [...this.named, ...Object.values(this.sourcesOf(sources))].join("\n");
    const words = new Set(text.split(/[\s"'/]+/));
    const paths = [...this.footprint.keys()].filter((path) => words.has(basename(path)));
    return new Exposed(paths, this.scratch);
  }

  /** Returns what judges a run of the original: no edit is run until one has passed. */
  vetting(trusts: boolean): (trial: Trial) => void {
    const { cwd, footprint } = this;
    const doubtful = [...footprint].flatMap(([path, fate]) => (fate === "unexplained" ? path : []));
    const left = new Map([...footprint.keys()].map((path) => [path, statsOf(path)]));
    // One that has only grown is somebody's log.
    const wasRewritten = (path: string): boolean => {
      const [then, now] = [left.get(path), statsOf(path)];
      return Boolean(
        then?.isFile() && now && now.size <= then.size && now.mtimeMs > then.mtimeMs + 1,
      );
    };
    return ({ failure, lastLines, updated, files }) => {
      const inputs = failure ? doubtful : doubtful.filter((path) => updated.includes(path));
      if (!trusts && inputs.length > 0)
        throw refusal(inputs.map((path) => `changed ${shownPath(path, cwd)}, which it also reads`));
      const escaped = [...left.keys()].find((path) => !files.has(path) && wasRewritten(path));
      if (!trusts && escaped)
        throw refusal([
          `wrote ${shownPath(escaped, cwd)} by a path that a copy cannot stand in for, unless another job did`,
        ]);
      if (failure)
        throw new InputError(
          `No fix could be judged. Run again in a copy of this folder, the original ${failure}: ${lastLines.at(-1) ?? "it printed nothing"}`,
        );
    };
  }
}
