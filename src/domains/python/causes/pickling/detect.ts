import { sum } from "../../../../analysis/statistics";
import { isImport } from "../../program/activities";
import { coresOf, meanDuring, secondsDuring, threadsIn } from "../../program/demand";
import type { Program } from "../../program/program";
import type { Stack } from "../../program/steps";
import type { ProcessRecord } from "../../recording";
import { dottedName } from "../../syntax/query";
import { found, type Found } from "../detector";
import { offer, refuse } from "../draft";
import { POOL_FILES, spansOf, type Span } from "../pools/spans";
import { inBatches } from "./batches";
import { pickling } from "./rule";
import { sendOnce } from "./send-once";
import { sharedBy } from "./tasks";

/** CPU seconds, on both sides together: as is usual, and on a slow machine with small objects. */
const USUAL = { byte: 3e-9, message: 1e-4 };
const MOST = { byte: 1e-7, message: 1e-3 };
const LEAST = { bytes: 2 ** 22, messages: 500, share: 0.4 };

/** Anything but the pool's own plumbing. */
function isWork(stack: Stack): boolean {
  const { file, library } = stack.calls.at(-1)!;
  const isPlumbing = library !== null && (POOL_FILES.test(file) || /pickle|copyreg/.test(file));
  return isImport(stack) || !(stack.isWaiting || isPlumbing);
}

/** In cores. A worker that had to queue for a core was on one for only part of its time. */
function workOf(program: Program, worker: ProcessRecord, { waiting }: Span): number {
  const mean = (measure: "cpu" | "ready"): number =>
    meanDuring(coresOf(program, [worker], measure), waiting);
  const busy = threadsIn(program, (stack, { process }) => process === worker && isWork(stack));
  const plumbing = threadsIn(program, (stack, { process }) => process === worker && !isWork(stack));
  const [cpu, ready] = [mean("cpu"), mean("ready")];
  // What a library's own threads add to one thread's demand is work too.
  const beyond = Math.max(0, ready - 1 - meanDuring(plumbing, waiting));
  return cpu * Math.min(1, (meanDuring(busy, waiting) + beyond) / (ready || 1));
}

function causeOf(program: Program, span: Span): Found[] {
  const { parent, waiting } = span;
  const workers = program.recording.processes.filter(
    (each) => each !== parent && meanDuring(coresOf(program, [each], "cpu"), waiting) > 0,
  );
  const out = parent.sent.filter(span.owns);
  const back = workers.flatMap(({ sent }) => sent);
  const [sent, returned] = [out, back].map((each) => sum(each.map(({ bytes }) => bytes)));
  const messages = sum(out.map((each) => each.messages));
  if (sent + returned < LEAST.bytes && messages < LEAST.messages) return [];

  const seconds = secondsDuring(program, waiting);
  const cpu = seconds * meanDuring(coresOf(program, [parent, ...workers], "cpu"), waiting);
  const work = seconds * sum(workers.map((worker) => workOf(program, worker, span)));
  const overhead = Math.min(cpu - work, (sent + returned) * MOST.byte + messages * MOST.message);
  if (!(overhead >= LEAST.share * cpu) || messages === 0) return [];

  const isMany = messages * USUAL.message > (sent + returned) * USUAL.byte;
  const kind = isMany ? "tasks" : returned > 2 * sent ? "results" : "arguments";
  const names = sharedBy(program, span).flatMap((node) => dottedName(node) ?? []);
  return [
    found(pickling, {
      at: span.call,
      region: span.region,
      seconds,
      saving: (seconds * overhead) / cpu,
      facts: { kind, messages, sent, returned, work, workShare: work / cpu, names },
      rewrites: () =>
        offer(() => {
          if (kind === "results") refuse("Only you can say which part of the results is needed.");
          return kind === "tasks"
            ? inBatches(span, messages, workers.length)
            : sendOnce(program, span);
        }),
    }),
  ];
}

export const detectPickling = (program: Program): Found[] =>
  spansOf(program)
    .filter(({ maker }) => maker.workers === "processes")
    .flatMap((span) => causeOf(program, span));
