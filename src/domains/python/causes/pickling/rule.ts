import { formatBytes, formatPercent, formatSeconds, plural } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { count, defineCause, formatTrips } from "../cause";

export const pickling = defineCause(
  "pickling",
  {
    kind: z.enum(["arguments", "results", "tasks"]),
    messages: count,
    sent: count,
    returned: count,
    /** The CPU time that the workers spent on the tasks, and its share of all that the pool used. */
    work: count,
    workShare: count,
    /** The user's variables that go with every task. */
    names: z.array(z.string()),
  },
  ({ kind, messages, sent, returned, work, workShare, names }) => {
    const share = `The tasks themselves took ${formatPercent(workShare)} of the pool's CPU time.`;
    // The count includes the few messages that stop the workers.
    const tasks = formatTrips({ trips: messages, estimated: true });
    if (kind === "tasks")
      return {
        title: `sends ${tasks} tiny tasks to other processes, one at a time`,
        evidence: `Each is pickled, sent and answered, for ${formatSeconds(work / messages)} of work. ${share}`,
        fix: "Send the tasks in batches, with chunksize, or give each task more to do.",
      };
    if (kind === "results")
      return {
        title: `gets ${formatBytes(returned)} of pickled results back from its workers`,
        evidence: `Every byte is copied through a pipe. ${share}`,
        fix: "Reduce the results in the workers, and return only what is needed. Or let them write into shared memory or a file.",
      };
    const what = names.map((name) => `\`${name}\``).join(" and ");
    return {
      title: `pickles ${formatBytes(sent)} to send to its workers`,
      evidence: `${what ? `${what} went along each time: ` : "That is "}${plural(messages, "message")} of ${formatBytes(sent / messages)} on average. ${share}`,
      fix: `Give each worker ${what || "the large data"} once, through the pool's initializer, and send only what differs with each task.`,
    };
  },
);
