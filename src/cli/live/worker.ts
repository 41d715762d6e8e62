/** Sums up the recording so far. The main thread must stay free, since it times the program's end. */
import { parentPort } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { largest } from "../../analysis/statistics";
import { gather, type SoFar } from "../../domains/python/record";
import type { RunEvent } from "../../engine/events";
import { programReport } from "../program-report";

async function eventsOf({ folder, run }: SoFar): Promise<RunEvent[]> {
  const recording = gather(folder, run);
  if (recording.processes.length === 0) return [];
  // Shares are of the time that has been saved, which lags by up to a second.
  const wall = largest(
    recording.processes.map(({ start, seconds }) => start + seconds - run.start),
  );
  const report = await programReport({ ...recording, run: { ...recording.run, wall } });
  const { input, answer, findings, frames, tree, lanes, pruned } = report;
  return [
    { type: "input", input },
    { type: "spans", trace: { frames, tree, lanes, pruned } },
    { type: "answer", answer },
    // A remark on the first second, such as its imports, says nothing of the run.
    { type: "findings", findings: findings.filter(({ severity }) => severity !== "info") },
  ];
}

async function updateOf(soFar: SoFar): Promise<{ events: RunEvent[]; milliseconds: number }> {
  const began = performance.now();
  // The program may end meanwhile, and its snapshots with it.
  const events = await eventsOf(soFar).catch(() => []);
  return { events, milliseconds: performance.now() - began };
}

export type UpdateOf = typeof updateOf;

if (parentPort) expose(updateOf, nodeEndpoint(parentPort));
