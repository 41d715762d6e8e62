/** A file's tree as a flat list of rows, of which the page asks for those in view. */
import { formatBytes, formatFacts, plural } from "../../../report/format";
import type { DatasetFacts } from "../answer";
import type { MetadataFile } from "../format/file";
import type { Target } from "../format/link";
import { loadEach, loadObject, loadRoot } from "../format/load";
import { listMembers, type Members } from "../format/members";
import { readObject, type StoredObject } from "../format/objects";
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
  members: Members;
  parent: OpenGroup | null;
  /** Its members that are open, by their index. */
  open: Map<number, OpenGroup>;
  /** Its members, and the rows of those that are open. */
  rows: number;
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
  private constructor(
    private readonly file: MetadataFile,
    private readonly root: OpenGroup,
  ) {}

  static async open(file: MetadataFile): Promise<FileTree> {
    const members = await file.run(listMembers(file.superblock, await loadRoot(file)));
    const rows = members.names.length;
    return new FileTree(file, { path: "", depth: 0, members, parent: null, open: new Map(), rows });
  }

  get length(): number {
    return this.root.rows;
  }

  /** The paths of the open groups, each before those in it. */
  get openPaths(): string[] {
    const groups = [...this.root.open.values()];
    for (const { open } of groups) groups.push(...open.values());
    return groups.map(({ path }) => path);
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
      const index = group?.members.names.indexOf(name) ?? -1;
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
      const members = await this.file.run(listMembers(this.file.superblock, object));
      const path = `${group.path}/${group.members.names[index]}`;
      change = members.names.length;
      const depth = group.depth + 1;
      group.open.set(index, { path, depth, members, parent: group, open: new Map(), rows: change });
    }
    for (let each: OpenGroup | null = group; each; each = each.parent) each.rows += change;
  }
}
