import type { MetadataFile } from "./file";
import { loadObject, loadRoot } from "./load";
import { breadthOf, listMembers, type Members } from "./members";
import type { Group, StoredObject } from "./objects";

export type Resolution =
  | { found: StoredObject }
  /** `among` are the names of the group in which `name` was sought. */
  | { failure: "missing"; name: string; among: readonly string[] }
  | { failure: "external" | "cycle" | "too wide" };

/** The library's own limit. */
const MAX_SOFT_LINKS = 16;

/** Finds objects by path. It follows soft links, and never a link out of the file. */
export class Resolver {
  private readonly listed = new Map<number, Members>();

  constructor(
    private readonly file: MetadataFile,
    /** It gives up rather than list a group wider than this. */
    private readonly widest = Infinity,
  ) {}

  private async membersOf(group: Group): Promise<Members> {
    const members =
      this.listed.get(group.address) ??
      (await this.file.run(listMembers(this.file.superblock, group)));
    this.listed.set(group.address, members);
    return members;
  }

  async resolve(path: string, from?: Group): Promise<Resolution> {
    const root = await loadRoot(this.file);
    const stepsOf = (text: string): string[] =>
      text
        .split("/")
        .filter((name) => name !== "" && name !== ".")
        .toReversed();
    const steps = stepsOf(path);
    let object: StoredObject = path.startsWith("/") ? root : (from ?? root);
    let softLinks = 0;
    for (let name = steps.pop(); name !== undefined; name = steps.pop()) {
      if (object.kind !== "group") return { failure: "missing", name, among: [] };
      if (breadthOf(object) > this.widest) return { failure: "too wide" };
      const { names, addresses, targets }: Members = await this.membersOf(object);
      const index = names.indexOf(name);
      if (index < 0) return { failure: "missing", name, among: names };
      const target = targets?.get(index);
      if (!target) {
        object = await loadObject(this.file, addresses[index]);
        continue;
      }
      if (target.file !== undefined || target.path === undefined) return { failure: "external" };
      if (++softLinks > MAX_SOFT_LINKS) return { failure: "cycle" };
      if (target.path.startsWith("/")) object = root;
      for (const step of stepsOf(target.path)) steps.push(step);
    }
    return { found: object };
  }
}
