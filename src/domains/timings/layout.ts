import { plural } from "../../report/format";
import type { Layout } from "./answer";

/** Such as "8 ranks of 4 threads on 2 nodes". */
export function describeLayout({ nodes, ranks, threads, gpus }: Layout): string {
  const each = threads && plural(threads, "thread");
  const who = ranks
    ? plural(ranks, "rank") + (each ? ` of ${each}` : "")
    : each && `${each} a node`;
  const where = [nodes && plural(nodes, "node"), gpus && plural(gpus, "GPU")];
  return [who, where.filter(Boolean).join(" with ")].filter(Boolean).join(" on ");
}
