/** The place where trials run. Each finds it as the layout says, whatever the last one did. */
import {
  chmodSync,
  mkdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
  type Stats,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import {
  copyFile,
  entriesOf,
  ifPossible,
  isUnchanged,
  readSource,
  realPath,
  statsOf,
  type Version,
} from "./files";
import type { Layout, Node } from "./layout";
import type { Redirect } from "./redirect";

/** Where each file that a run wrote is kept, by its real path. Null for one that it deleted. */
export type Outputs = Map<string, string | null>;

/** Files that may tell a program where to write. */
const SETTINGS = /\.(?:py|sh|bash|ya?ml|toml|json|ini|cfg|conf|env|nml|xml|txt|[ct]sv|list)$/;
const LARGEST_SETTINGS = 1 << 20;

export class Mirror {
  /** What is there now. A file has its stats, by which a change to it shows. */
  private readonly built = new Map<string, { node: Node; stats?: Stats }>();

  constructor(
    readonly root: string,
    private readonly cwd: string,
    private readonly layout: Layout,
    readonly redirect: Redirect,
  ) {}

  restore(text: string): string {
    return text.replaceAll(this.root, "");
  }

  private write(to: string, text: string, like: string): void {
    writeFileSync(to, this.redirect(text));
    // Numba's cache holds only while the time of the source stays the same.
    const { mode = 0o644, mtimeMs = 1e12 } = ifPossible(() => statSync(like)) ?? {};
    chmodSync(to, mode);
    utimesSync(to, mtimeMs / 1000, mtimeMs / 1000);
  }

  private copy(path: string, from: string): void {
    const isSettings = SETTINGS.test(path) && statSync(from).size <= LARGEST_SETTINGS;
    const text = (isSettings && readSource(from)) || "";
    if (this.redirect(text) === text) copyFile(from, this.root + path);
    else this.write(this.root + path, text, from);
  }

  private build(path: string, node: Node): void {
    const to = this.root + path;
    // What is there may be a link, and a write would follow it to the user's file.
    if (this.built.has(path)) rmSync(to, { recursive: true, force: true });
    mkdirSync(node.kind === "folder" ? to : dirname(to), { recursive: true });
    if (node.kind === "link") symlinkSync(node.target, to);
    else if (node.kind === "copy") this.copy(path, node.from);
    else if (node.kind === "text") this.write(to, node.text, node.like);
    this.built.set(path, { node, stats: statsOf(to) });
  }

  /** Returns the real paths of the version's files. */
  prepare(version: Version): string[] {
    const sources = new Map<string, Node>();
    for (const [file, text] of Object.entries(version)) {
      const path = realPath(resolve(this.cwd, file));
      this.layout.reach(dirname(resolve(this.cwd, file)));
      this.layout.reach(dirname(path));
      sources.set(path, { kind: "text", text, like: path });
    }
    const wanted = new Map([...this.layout, ...sources]);
    for (const path of this.built.keys()) if (!wanted.has(path)) this.discard(path);
    for (const [path, node] of wanted)
      if (this.built.get(path)?.node !== node) this.build(path, node);
    return [...sources.keys()];
  }

  private discard(path: string): void {
    rmSync(this.root + path, { recursive: true, force: true });
    this.built.delete(path);
  }

  private isAsBuilt(path: string, stats: Stats): boolean {
    const { node, stats: built } = this.built.get(path) ?? {};
    if (node?.kind === "folder") return stats.isDirectory();
    if (node?.kind !== "link") return isUnchanged(built, stats);
    return stats.isSymbolicLink() && readlinkSync(this.root + path) === node.target;
  }

  /** Moves what a run wrote into `store`, and removes all else that it left. */
  collect(store: string): Outputs {
    const outputs: Outputs = new Map();
    const intact = new Set(["/"]);
    const visit = (folder: string): void => {
      for (const { name } of entriesOf(this.root + folder)) {
        const path = join(folder, name);
        const stats = statsOf(this.root + path);
        if (!stats) continue;
        if (stats.isDirectory() && name !== "__pycache__") visit(path);
        if (this.isAsBuilt(path, stats)) {
          intact.add(path);
          continue;
        }
        if (stats.isFile()) {
          const kept = join(store, String(outputs.size));
          renameSync(this.root + path, kept);
          outputs.set(path, kept);
        }
        rmSync(this.root + path, { recursive: true, force: true });
      }
    };
    visit("/");
    for (const path of this.built.keys()) {
      if (intact.has(path)) continue;
      if (!outputs.has(path)) outputs.set(path, null);
      this.built.delete(path);
    }
    return outputs;
  }
}
