/**
 * A file's tree as a flat list of rows, of which the page asks for those in view. A wide group opens
 * with a few of its members, and gets the others once they have been read in the background.
 */
import { formatBytes, formatFacts, plural } from "../../../report/format";
import type { DatasetFacts } from "../answer";
import type { MetadataFile } from "../format/file";
import type { Target } from "../format/link";
import { loadEach, loadObject, loadRoot } from "../format/load";
import {
  estimateMembers,
  listMembers,
  membersNear,
  withMember,
  type Members,
} from "../format/members";
import { readObject, type Group, type StoredObject } from "../format/objects";
import { LeadingSampler } from "../format/plan";
import { describeFilters } from "../layout/filters";
import { describe } from "./describe";

export interface Row {
  name: string;
  path: string;
  depth: number;
  kind: StoredObject["kind"] | "link";
  isOpen: boolean;
  detail: string;
}

interface OpenGroup {
  path: string;
  depth: number;
  object: Group;
  members: Members;
  /** Only while some members are missing: how far the listing of them all has come. */
  rest?: "due" | "reading" | { members: Members } | { error: unknown };
  parent: OpenGroup | null;
  /** Its members that are open, by their index. */
  open: Map<number, OpenGroup>;
  /** Its members, and the rows of those that are open. */
  rows: number;
}

/** By `estimateMembers`. */
const WIDE = 10_000;
const FIRST_MEMBERS = 128;

async function openGroup(
  file: MetadataFile,
  place: Pick<OpenGroup, "path" | "depth" | "parent" | "object">,
  wide: number,
): Promise<OpenGroup> {
  const sampler = new LeadingSampler(
    estimateMembers(place.object) > wide ? FIRST_MEMBERS : Infinity,
  );
  const members = await file.run(listMembers(file.superblock, place.object, sampler));
  const rest = sampler.scale > 1 ? "due" : undefined;
  return { ...place, members, rest, open: new Map(), rows: members.names.length };
}

function addRows(group: OpenGroup, count: number): void {
  for (let each: OpenGroup | null = group; each; each = each.parent) each.rows += count;
}

function describeTarget({ path, file }: Target = {}): string {
  if (path === undefined) return "user-defined link";
  return file === undefined ? `→ ${path}` : `→ ${file}: ${path} (not followed)`;
}

function describeObject(object: StoredObject): string {
  const attributes = object.attributes > 0 && plural(object.attributes, "attribute");
  const parts: (string | false)[] = [];
  if (object.kind === "group") {
    const { store } = object;
    if (store.format === "old") parts.push(`name heap ${formatBytes(store.heapBytes)}`);
    else parts.push(plural(store.format === "dense" ? store.count : store.links.length, "member"));
  } else if (object.kind === "dataset") {
    const { shape, type, layout, filters } = object;
    parts.push(
      shape ? shape.join("×") || "scalar" : "empty",
      type.dtype,
      layout.kind === "chunked" ? `chunks ${layout.chunks.join("×")}` : layout.kind,
      filters.length > 0 && describeFilters(filters.map(({ id }) => id)),
    );
  } else parts.push("named datatype");
  return formatFacts(...parts, attributes);
}

export class FileTree {
  /** Goes up whenever rows are put in among those of an open group. */
  revision = 0;

  private constructor(
    private readonly file: MetadataFile,
    private readonly root: OpenGroup,
    private readonly wide: number,
  ) {}

  static async open(file: MetadataFile, wide = WIDE): Promise<FileTree> {
    const place = { path: "", depth: 0, parent: null, object: await loadRoot(file) };
    return new FileTree(file, await openGroup(file, place, wide), wide);
  }

  get length(): number {
    return this.root.rows;
  }

  /** Each before those in it. */
  private get openGroups(): OpenGroup[] {
    const groups = [this.root];
    for (const { open } of groups) groups.push(...open.values());
    return groups;
  }

  get openPaths(): string[] {
    return this.openGroups.slice(1).map(({ path }) => path);
  }

  get isPartial(): boolean {
    return this.openGroups.some(({ rest }) => rest);
  }

  /** Starts to read the members that are missing. No row changes before `takeRest`. */
  async readRest(): Promise<void> {
    const due = this.openGroups.filter(({ rest }) => rest === "due");
    for (const group of due) group.rest = "reading";
    for (const group of due) {
      group.rest = await this.file.run(listMembers(this.file.superblock, group.object)).then(
        (members) => ({ members }),
        (error: unknown) => ({ error }),
      );
    }
  }

  /** Puts in the members that have been read. A group that has proved faulty is closed. */
  takeRest(): void {
    for (const group of this.openGroups) {
      const { rest, parent } = group;
      if (typeof rest !== "object") continue;
      if ("error" in rest) {
        for (const [at, each] of parent?.open ?? []) {
          if (each === group && parent?.open.delete(at)) addRows(parent, -group.rows);
        }
        throw rest.error;
      }
      this.replaceMembers(group, rest.members);
      group.rest = undefined;
    }
  }

  private replaceMembers(group: OpenGroup, members: Members): void {
    const { names, addresses } = group.members;
    const moved = (at: number): number =>
      members.addresses.findIndex(
        (each, to) => each === addresses[at] && members.names[to] === names[at],
      );
    group.open = new Map([...group.open].map(([at, child]) => [moved(at), child]));
    group.members = members;
    addRows(group, members.names.length - names.length);
    this.revision++;
  }

  /** A member that is not listed yet is looked up, and put in. -1 if there is none of that name. */
  private async indexOf(group: OpenGroup, name: string): Promise<number> {
    if (group.rest && !group.members.names.includes(name)) {
      const near = await this.file.run(membersNear(this.file.superblock, group.object, name));
      const at = near.names.indexOf(name);
      if (at >= 0) this.replaceMembers(group, withMember(group.members, near, at));
    }
    return group.members.names.indexOf(name);
  }

  pathAt(row: number): string | undefined {
    if (row >= this.length) return undefined;
    const { group, index } = this.locate(row);
    return `${group.path}/${group.members.names[index]}`;
  }

  /** The open group that holds a row, and the row's place among its members. */
  private locate(row: number): { group: OpenGroup; index: number } {
    let group = this.root;
    for (let index = row; ;) {
      let inner: OpenGroup | undefined;
      for (const [at, child] of [...group.open].toSorted(([a], [b]) => a - b)) {
        if (index <= at) break;
        if (index <= at + child.rows) inner = child;
        index -= inner ? at + 1 : child.rows;
        if (inner) break;
      }
      if (!inner) return { group, index };
      group = inner;
    }
  }

  async rows(from: number, count: number): Promise<Row[]> {
    const length = Math.max(0, Math.min(count, this.length - from));
    const places = Array.from({ length }, (_, row) => this.locate(from + row));
    const addresses = places.map(({ group, index }) => group.members.addresses[index]);
    const objects = await loadEach(this.file, addresses, readObject);
    return places.map(({ group, index }, row) => {
      const name = group.members.names[index];
      const object = objects[row];
      return {
        name,
        path: `${group.path}/${name}`,
        depth: group.depth,
        kind: object?.kind ?? "link",
        isOpen: group.open.has(index),
        detail: object ? describeObject(object) : describeTarget(group.members.targets?.get(index)),
      };
    });
  }

  /** The row of a path, once the groups above it have been opened. -1 if it passes through a link. */
  async rowOf(path: string): Promise<number> {
    let [group, row]: [OpenGroup | undefined, number] = [this.root, -1];
    for (const [depth, name] of path.split("/").slice(1).entries()) {
      if (depth > 0) {
        const { group: parent, index } = this.locate(row);
        if (!parent.open.has(index)) await this.toggle(row);
        group = parent.open.get(index);
      }
      const index = group ? await this.indexOf(group, name) : -1;
      if (!group || index < 0) return -1;
      row += 1 + index;
      for (const [at, { rows }] of group.open) if (at < index) row += rows;
    }
    return row;
  }

  /** All that is known of the dataset in this row, from so many nodes of each level of its chunk index. */
  async describe(row: number, indexNodes: number): Promise<DatasetFacts | null> {
    const { group, index } = this.locate(row);
    const object = await loadObject(this.file, group.members.addresses[index]);
    if (object.kind !== "dataset") return null;
    const path = `${group.path}/${group.members.names[index]}`;
    return (await describe(this.file, path, object, indexNodes)).facts;
  }

  /** Opens or closes the group in this row. */
  async toggle(row: number): Promise<void> {
    const { group, index } = this.locate(row);
    let change = -(group.open.get(index)?.rows ?? 0);
    if (!group.open.delete(index)) {
      if (!(group.members.addresses[index] >= 0)) return;
      const object = await loadObject(this.file, group.members.addresses[index]);
      if (object.kind !== "group") return;
      const path = `${group.path}/${group.members.names[index]}`;
      const place = { path, depth: group.depth + 1, parent: group, object };
      const opened = await openGroup(this.file, place, this.wide);
      group.open.set(index, opened);
      change = opened.rows;
    }
    addRows(group, change);
  }
}
