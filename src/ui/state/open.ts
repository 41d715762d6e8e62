/** Files on their way to a Report. */
import type { FileRef } from "../../io/source";
import { fileError } from "../../report/input-error";
import type { Report } from "../../report/schema";
import { areRivals, chooseStudy, isSavedReport } from "../../session/choose";
import type { ClaimedFile } from "../../session/identify";
import type { Sample } from "../../studies/table";
import type { Rerun } from "../panels/props";
import { inTurn, Turn } from "./action";
import { EMPTY, session, type Extras, type Job } from "./page";
import { finish, showReports } from "./results";
import { view } from "./view";

const HIDDEN_TAB =
  "The tab was hidden during the run, and browsers slow hidden tabs: times may be too long.";

async function execute(turn: Turn, job: Job): Promise<{ report: Report; extras: Extras }> {
  turn.begin();
  view.replace({});
  session.replace({ ...EMPTY, phase: "running", job, finished: session.state.finished });
  let wasHidden = false;
  const extras: Extras = {};
  const report = await turn.coordinator.run(job, ({ fullTrace, detail, ...update }) => {
    wasHidden ||= document.hidden;
    extras.fullTrace ??= fullTrace;
    extras.detail ??= detail;
    if (turn.isLive) session.update(update);
  });
  if (wasHidden && report.variants.length > 0) report.caveats.push(HIDDEN_TAB);
  return { report, extras };
}

async function start(turn: Turn, job: Job): Promise<void> {
  const { report, extras } = await execute(turn, job);
  if (session.state.question) session.update({ phase: "choosing", progress: null, draft: report });
  else await finish(turn, { reports: [report], job, extras });
}

/** Each file becomes a Report of its own. Several are then compared. */
async function openEach(turn: Turn, files: readonly ClaimedFile[]): Promise<void> {
  const reports: Report[] = [];
  for (const file of files) {
    if (isSavedReport(file)) {
      reports.push(await turn.coordinator.call((worker) => worker.readReport(file.ref)));
      continue;
    }
    const { report } = await execute(turn, {
      ...chooseStudy([file]),
      settings: {},
      isSample: false,
    });
    const { question } = session.state;
    if (question)
      throw fileError(
        file.ref.name,
        null,
        "it needs a choice before it can be compared. Open it alone first.",
      );
    reports.push(report);
  }
  await finish(turn, { reports, job: null });
}

/** Files may come one after the other, so those in hand stay until a new one takes their role. */
function jobFor(added: readonly ClaimedFile[]): Job {
  const { job, question } = session.state;
  const waiting = question ? job?.study : undefined;
  const earlier = job && !job.isSample ? job : undefined;
  const choice = chooseStudy(added, {
    earlier: earlier?.files,
    earlierStudy: earlier?.study,
    waiting,
  });
  // Settings such as a sequence length belong to the file that they were made for.
  const sameData =
    earlier?.study === choice.study &&
    choice.files.some(
      ({ ref, claims }) =>
        claims[choice.study].strength === "certain" &&
        earlier.files.some((file) => file.ref === ref),
    );
  return { ...choice, settings: sameData ? earlier.settings : {}, isSample: false };
}

function identify(turn: Turn, refs: FileRef[], study?: string): Promise<ClaimedFile[]> {
  return turn.coordinator.call((worker) => worker.identify(refs, study));
}

export function openFiles(files: readonly File[] | Promise<File[]>): void {
  inTurn(async (turn) => {
    const refs = (await files).map((blob) => ({ name: blob.name, size: blob.size, blob }));
    const added = await identify(turn, refs);
    await (added.some(isSavedReport) || areRivals(added)
      ? openEach(turn, added)
      : start(turn, jobFor(added)));
  });
}

/** Links from any copy of the app, or else the text of a file. */
export function openText(text: string): void {
  if (/[#&]report=\d/.test(text))
    showReports(async () => (await import("../../session/links/share")).openLinks(text));
  else if (text.trim() !== "") openFiles([new File([text], "pasted text")]);
}

async function fetchSample(name: string): Promise<FileRef> {
  const response = await fetch(`samples/${name}`);
  if (!response.ok)
    throw fileError(name, null, `the sample could not be loaded (HTTP ${response.status}).`);
  const blob = await response.blob();
  return { name, size: blob.size, blob };
}

export function openSample(study: string, { files, settings = {} }: Sample): void {
  inTurn(async (turn) => {
    const added = await identify(turn, await Promise.all(files.map(fetchSample)), study);
    await start(turn, { ...chooseStudy(added, { named: study }), settings, isSample: true });
  });
}

export const rerun: Rerun = ({ files = [], settings }) => {
  const { job } = session.state;
  if (!job) return;
  inTurn(async (turn) => {
    const choice = chooseStudy(await identify(turn, files, job.study), {
      named: job.study,
      earlier: job.files,
    });
    await start(turn, { ...job, ...choice, settings: { ...job.settings, ...settings } });
  });
};

/** The same files, for another study or under another label. */
export function runAs(job: Job): void {
  inTurn((turn) => start(turn, { ...job, ...chooseStudy(job.files, { named: job.study }) }));
}

export function present(report: Report): void {
  inTurn((turn) => finish(turn, { reports: [report], job: session.state.job }));
}

export function cancel(): void {
  Turn.endAll();
  session.update({ phase: "cancelled", progress: null, draft: null });
}
