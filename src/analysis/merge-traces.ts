import type { CallTree, Trace } from "../report/schema";
import { allRows, mergeStacks } from "./call-tree";
import { largest } from "./statistics";
import { foldLanes } from "./timeline";

const MAX_LANES = 24;
const MAX_SPANS = 4000;

/** The call tree adds up every shard. The timeline has room for the first few, which it counts. */
export function mergeTraces(shards: readonly Trace[]): { trace: Trace; shown: number } {
  const numbers = new Map<string, number>();
  function renumbered<Tree extends CallTree>(tree: Tree, { frames }: Trace): Tree {
    const frame = tree.frame.map((index) => {
      const { name } = frames[index];
      if (!numbers.has(name)) numbers.set(name, numbers.size);
      return numbers.get(name) as number;
    });
    return { ...tree, frame };
  }

  const tree = mergeStacks(shards.map((shard) => allRows(renumbered(shard.tree, shard))));
  const workersOf = ({ lanes }: Trace): Trace["lanes"] =>
    lanes.filter(({ name }) => name.startsWith("Worker"));
  const most = largest(
    shards.map((shard) => workersOf(shard).length),
    1,
  );
  const shown = shards.slice(0, Math.max(1, Math.floor(MAX_LANES / most)));
  const { lanes, resolution } = foldLanes(
    shown.flatMap((shard, index) =>
      workersOf(shard).map((lane) => ({
        ...renumbered(lane, shard),
        name: `Shard ${index + 1}${most > 1 ? `, ${lane.name.toLowerCase()}` : ""}`,
      })),
    ),
    MAX_SPANS,
    largest(shown.map(({ pruned }) => pruned.resolution)),
  );
  const frames = [...numbers.keys()].map((name) => ({ name }));
  const onePass = shards.every((shard) => shard.onePass) || undefined;
  return { trace: { frames, tree, lanes, onePass, pruned: { resolution } }, shown: shown.length };
}
