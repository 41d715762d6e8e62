/**
 * The file system as it was before the first run, to be rebuilt under another root. The folders that
 * matter are real there, and hold copies. All else is a link, so large data is never copied.
 */
import { readlinkSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { entriesOf, ifPossible, realPath, statsOf } from "./files";
import type { Before, Footprint } from "./footprint";

export type Node =
  | { kind: "folder" }
  | { kind: "link"; target: string }
  | { kind: "copy"; from: string }
  | { kind: "text"; text: string; like: string };

/** By real path. A folder comes before what it holds. */
export class Layout extends Map<string, Node> {
  constructor(
    private readonly root: string,
    private readonly absent: ReadonlySet<string>,
  ) {
    super();
  }

  private link(path: string, isLink: boolean): void {
    if (this.has(path) || this.absent.has(path)) return;
    const own = isLink ? ifPossible(() => readlinkSync(path)) : undefined;
    // The user's own links lead to the same place within the mirror.
    const target = own === undefined ? path : isAbsolute(own) ? this.root + own : own;
    this.set(path, { kind: "link", target });
  }

  /** Whether it is a folder now: it is not if it, or one above it, is to be absent. */
  private open(folder: string): boolean {
    if (this.get(folder)?.kind === "folder") return true;
    if (this.absent.has(folder) || (folder !== "/" && !this.open(dirname(folder)))) return false;
    this.set(folder, { kind: "folder" });
    for (const entry of entriesOf(folder))
      this.link(join(folder, entry.name), entry.isSymbolicLink());
    return true;
  }

  /** Opens every folder on the way, which may lead through links. */
  reach(folder: string): boolean {
    if (folder !== "/" && this.reach(dirname(folder)) && statsOf(folder)?.isSymbolicLink())
      this.link(join(realPath(dirname(folder)), folder.slice(dirname(folder).length)), true);
    return this.open(realPath(folder));
  }

  put(path: string, node: Node): void {
    if (this.open(dirname(path))) this.set(path, node);
  }
}

/**
 * A file that the first run changed starts as it was before. Without a copy of that, a mere output
 * starts absent. So does an unexplained one, unless `trusts`: if the program needs it, it is an input.
 */
export function layoutOf(
  root: string,
  before: Before,
  footprint: Footprint,
  trusts: boolean,
): Layout {
  const absent = new Set<string>();
  const copies = new Map(before.copies);
  for (const [path, fate] of footprint) {
    const isLost = !copies.has(path) && ["replaced", "deleted"].includes(fate);
    if (fate === "made" || isLost || (fate === "unexplained" && !trusts)) absent.add(path);
    else if (!copies.has(path)) copies.set(path, path);
  }
  for (const folder of before.listed) absent.delete(folder);

  const layout = new Layout(root, absent);
  for (const folder of [...before.listed, ...[...footprint.keys()].map(dirname)])
    layout.reach(folder);
  for (const [path, from] of copies)
    if (!absent.has(path)) layout.put(path, { kind: "copy", from });
  return layout;
}
