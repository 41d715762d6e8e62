/** Why more workers did not help. Curves with the same cause share one finding. */
import { groupBy } from "../../analysis/lists";
import { nameOfProgram, namesOfCurves, scalingCurves, type Curve } from "../../analysis/scaling";
import { capitalised, formatPercent, formatRatio, plural } from "../../report/format";
import type { Finding } from "../../report/schema";
import { realPoints } from "../worthwhile-cores";
import { fix, snippet } from "../fix";
import type { Rule } from "../rule";
import { causesOf, type Cause, type CauseKind } from "../scaling-cause";
import longestFirst from "../snippets/longest_first.py?raw";
import oneThreadEach from "../snippets/one_thread_each.sh?raw";
import replicatesInParallel from "../snippets/replicates_in_parallel.py?raw";

/** `evidence` follows the figures of each curve. */
type Wording = Pick<Finding, "rule" | "severity" | "title" | "evidence" | "fix">;
/** `curve` is the first of those that `names` lists. */
type Writer = (curves: { names: string; many: boolean; curve: Curve }) => Wording;

const MOST_DESCRIBED = 4;
const NO_NESTED_THREADS = snippet("sh", oneThreadEach);

const oneCore: Writer = ({ names, many, curve }) => {
  const isSeen = curve.points.some(({ busy }) => busy);
  const cores = realPoints(curve).at(-1)?.workers ?? 1;
  const doubt =
    " Times alone cannot tell this from waiting for a disk, or from threads that only hinder each other: whyslow scale, or the job's CPU time, can.";
  return {
    rule: "single-threaded",
    severity: "high",
    title: `${names} ${isSeen ? "" : "likely "}${many ? "use" : "uses"} one core, however many ${many ? "they are" : "it is"} given`,
    evidence: `Sharing the work out could gain at most ${formatRatio(cores)} here.${isSeen ? "" : doubt}`,
    fix: fix(
      "Neither NumPy nor a compiler spreads a script over cores by itself. Give each core whole jobs, such as replicates with their simulation:",
      snippet("python", replicatesInParallel),
    ),
  };
};

const waiting: Writer = ({ names, many }) => ({
  rule: "single-threaded",
  severity: "high",
  title: `${names} mostly ${many ? "wait" : "waits"}, and cannot keep even one core busy`,
  evidence: "The rest went to a disk, a network, a GPU, or a process that it did not start.",
  fix: "More cores cannot help. Profile it by wall time (py-spy record --idle) to see what it waits for. If it only hands work to a server, a container or srun, time that work itself.",
});

function shareInWords(share: number | null): string {
  if (!share) return "Part";
  return share >= 0.95 ? "Nearly all" : `About ${formatPercent(share)}`;
}

const serialPart: Writer = ({ names, many, curve }) => ({
  rule: "serial-fraction",
  severity: "medium",
  title: `${many ? "Part" : shareInWords(curve.serialFraction)} of ${names} does not run in parallel`,
  evidence: !curve.external
    ? ""
    : curve.points.some(({ busy }) => busy)
      ? "Cores stood idle. From outside, uneven shares look the same: a profile with a lane for each thread tells them apart."
      : "Uneven shares or a full memory bus give the same times. If the CPU time grows with the cores, it is memory.",
  fix: fix(
    "Move what one process does alone, such as simulating or reading, into the workers, and have them return only their results:",
    snippet("python", replicatesInParallel),
  ),
});

const imbalance: Writer = ({ names }) => ({
  rule: "load-imbalance",
  severity: "medium",
  title: `In ${names}, workers wait for the busiest one`,
  evidence: "The shares were uneven, or another program held one worker's core.",
  fix: fix(
    "Cut the work into many more jobs than workers, and hand them out one at a time, the longest first:",
    snippet("python", longestFirst),
  ),
});

const contention: Writer = ({ names, curve }) => ({
  rule: "oversubscribed",
  severity: "medium",
  title: `In ${names}, workers slow each other down`,
  evidence: `Either the workers share cores, with each other (hyper-threading) or with other programs, or they share the memory's bandwidth.${curve.external ? " Threads that spin through a serial part, as OpenMP's do, look the same." : ""}`,
  fix: fix(
    "Run it again on an idle machine, with a worker for each physical core: if the loss remains, it is memory. Stop libraries from starting threads of their own inside each worker:",
    NO_NESTED_THREADS,
  ),
});

const extraThreads: Writer = ({ names, many }) => ({
  rule: "oversubscribed",
  severity: "medium",
  title: `${names} ${many ? "run" : "runs"} more threads than there are cores`,
  evidence: "Most likely each worker process starts a thread for every core.",
  fix: fix(
    "Use processes or library threads, not both. With a pool of processes, set this before the program starts (under whyslow scale, with env in the command):",
    NO_NESTED_THREADS,
  ),
});

const slowerWithMore: Writer = ({ names, many }) => ({
  rule: "oversubscribed",
  severity: "medium",
  title: `${names} ${many ? "get" : "gets"} slower with more cores`,
  evidence:
    "Threads are nested, or the workers spend more on talking to each other than they gain.",
  fix: fix(
    "Stay at the fastest count, or give each worker larger pieces. Stop libraries from starting threads of their own inside each worker:",
    NO_NESTED_THREADS,
  ),
});

const beyondCores: Writer = ({ names, curve }) => ({
  rule: "oversubscribed",
  severity: "info",
  title: `${names} ran ${curve.points.at(-1)?.workers} workers on ${plural(curve.cores, "core")}`,
  evidence: "Workers beyond the cores only take turns.",
  fix: fix(
    "Start one worker for each core that you were given, and stop libraries from starting threads of their own inside each:",
    NO_NESTED_THREADS,
  ),
});

const WRITERS: Record<CauseKind, Writer> = {
  "one core": oneCore,
  waiting,
  "serial part": serialPart,
  imbalance,
  contention,
  "extra threads": extraThreads,
  "slower with more": slowerWithMore,
  "beyond the cores": beyondCores,
  "slower beyond the cores": (curves) => ({ ...beyondCores(curves), severity: "medium" }),
};

function findingOf(causes: readonly Cause[]): Finding {
  const [{ kind, curve }] = causes;
  const many = causes.length > 1;
  const names = namesOfCurves(causes.map((cause) => cause.curve));
  const wording = WRITERS[kind]({ names, many, curve });
  const figures = causes
    .slice(0, MOST_DESCRIBED)
    .map((cause) => `${many ? nameOfProgram(cause.curve.label) : "It"} ${cause.figures}`);
  return {
    ...wording,
    title: capitalised(wording.title),
    evidence: [...figures, wording.evidence].join(" ").trim(),
    variant: curve.variant,
    view: "scaling",
  };
}

export const poorScaling: Rule = (report) => {
  const found = scalingCurves(report).flatMap(causesOf);
  // Running beyond the cores is one choice of the user's, however many curves it slowed.
  const isSlowed = found.some(({ kind }) => kind === "slower beyond the cores");
  const causes = found.filter(({ kind }) => !(isSlowed && kind === "beyond the cores"));
  return groupBy(causes, ({ kind }) => kind).map(([, alike]) => findingOf(alike));
};
