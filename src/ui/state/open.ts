/** Opens files, and runs them to a Report. */
import { reduceRun, type FinishedRun, type Question } from "../../engine/events";
import type { FileRef } from "../../io/source";
import { fileError, InputError } from "../../report/input-error";
import type { Report } from "../../report/schema";
import { areForComparing, chooseStudy, isSavedReport } from "../../session/choose";
import type { IdentifiedFile } from "../../session/identify";
import type { Saved } from "../../session/saved-report";
import type { View } from "../../session/view/view";
import { STUDIES, studyId, type StudyId } from "../../studies/table";
import { act, Action } from "./action";
import { splitLink } from "./address";
import { EMPTY, usePage, type PageRequest, type PageState, type Plan } from "./page";
import { finish, loadScreen, showReports } from "./results";
import { replaceView, useView } from "./view";

const HIDDEN_TAB =
  "The tab was hidden during the run, and browsers slow hidden tabs: times may be too long.";

/** Settings of the view that name a place in one run's timeline, and mean nothing in the next. */
const OF_ONE_RUN: View = { range: "", times: "", part: "", select: "", finding: "" };

/** What a run has pushed aside. It returns if that run fails, is cancelled or has its question dismissed. */
let setAside: (Pick<PageState, "request" | "run" | "shown" | "awaited"> & { view: View }) | null =
  null;

/** Returns whether there was anything to return to. */
function restore(): boolean {
  const earlier = setAside;
  setAside = null;
  if (!earlier || earlier.shown !== usePage.getState().shown) return false;
  replaceView(earlier.view);
  usePage.setState({ request: earlier.request, run: earlier.run, awaited: earlier.awaited });
  return true;
}

/** What was chosen in the page gives way to a new value of the run's setting of the same name. */
function viewForRerun(view: View, before: PageRequest | null, { settings }: PageRequest): View {
  const isUnchanged = ([name]: [string, string]): boolean =>
    (before?.settings[name] ?? "") === (settings[name] ?? "");
  return { ...Object.fromEntries(Object.entries(view).filter(isUnchanged)), ...OF_ONE_RUN };
}

/** A new file that does not fit those of a finished Report is a slip, and worth no question. */
function isSlip({ stray }: Question, before: PageState, { files }: PageRequest): boolean {
  const added = files.filter(({ ref }) => !before.request?.files.some((file) => file.ref === ref));
  const isAloneNew = files.length > 1 && added.length === 1 && added[0].ref.name === stray;
  return isAloneNew && before.shown !== null && before.run === null;
}

/** Null if the study asked a question instead. */
async function execute(action: Action, request: PageRequest): Promise<FinishedRun | null> {
  action.takeOver();
  const before = usePage.getState();
  const view = useView.getState();
  if (before.shown && !before.run) setAside = { ...before, view };
  const isSameData =
    before.request?.study === request.study &&
    request.files.every(({ ref }) => before.request?.files.some((file) => file.ref === ref));
  replaceView(isSameData ? viewForRerun(view, before.request, request) : {});
  usePage.setState({ phase: "running", request, error: null, refused: null, awaited: null });
  let wasHidden = false;
  try {
    await new Promise((resolve, reject) => {
      const running = action.coordinator.run(request, (event) => {
        wasHidden ||= document.hidden;
        if (event.type === "question" && isSlip(event.question, before, request))
          reject(
            new InputError(
              `${event.question.message} If it is for other data, open the two together.`,
            ),
          );
        else if (action.isLive) usePage.setState(({ run }) => ({ run: reduceRun(run, event) }));
      });
      running.then(resolve, reject);
    });
  } catch (error) {
    // A question that this run was to answer is put again.
    if (action.isLive && before.run?.question)
      usePage.setState({ request: before.request, run: before.run });
    else if (action.isLive && !restore()) usePage.setState({ run: null });
    if (action.isLive) usePage.setState({ refused: request, awaited: before.awaited });
    throw error;
  }
  const finished = usePage.getState().run?.finished;
  if (!finished) return null;
  if (wasHidden && finished.report.variants.length > 0) finished.report.caveats.push(HIDDEN_TAB);
  return finished;
}

async function start(action: Action, request: PageRequest): Promise<void> {
  const began = performance.now();
  // What makes the link loads meanwhile. `finish` reports a failure.
  loadScreen().catch(() => {});
  const finished = await execute(action, request);
  if (!finished) return usePage.setState({ phase: "choosing" });
  const seconds = (performance.now() - began) / 1000;
  const { report, ...extras } = finished;
  await finish(action, { reports: [report], request, extras, seconds });
  if (action.isLive) setAside = null;
}

/** `files` are one saved Report or comparison, or the input of one run. */
async function savedOrRun(action: Action, files: IdentifiedFile[], like?: StudyId): Promise<Saved> {
  const [{ ref }] = files;
  if (isSavedReport(files[0])) return action.coordinator.call((worker) => worker.readSaved(ref));
  const choice = chooseStudy(files, { named: like });
  const finished = await execute(action, { ...choice, settings: {}, isSample: false });
  if (finished) return { reports: [finished.report], view: {} };
  throw fileError(
    ref.name,
    null,
    "it needs a choice before it can be compared. Open it alone first.",
  );
}

/** Each set of files becomes a Report of its own. Several, with any `earlier`, are then compared. */
async function openEach(
  action: Action,
  sets: readonly IdentifiedFile[][],
  earlier: readonly Report[] = [],
): Promise<void> {
  const reports = [...earlier];
  const like = earlier.length > 0 ? studyId(earlier[0].study) : undefined;
  const { run: runBefore } = usePage.getState();
  try {
    let view: View = {};
    for (const files of sets) {
      const saved = await savedOrRun(action, files, like);
      // A saved view holds only while nothing is set beside its Reports.
      view = reports.length === 0 ? saved.view : {};
      reports.push(...saved.reports);
    }
    await finish(action, { reports, request: null }, view);
  } catch (error) {
    // The files before the faulty one may have run, and pushed the open Report aside.
    const { run } = usePage.getState();
    if (action.hasTakenOver && run && run !== runBefore && !restore())
      usePage.setState({ request: null, run: null });
    throw error;
  }
}

function areSeparate(files: readonly IdentifiedFile[]): boolean {
  return files.some(isSavedReport) || areForComparing(files);
}

/** Files may come one after the other, so those in hand stay until a new one takes their role. */
function requestFor(added: readonly IdentifiedFile[]): PageRequest {
  const { request, run, awaited } = usePage.getState();
  if (awaited)
    return { ...awaited, ...chooseStudy(added, { named: awaited.study }), isSample: false };
  const waiting = run?.question ? request?.study : undefined;
  const earlier = request && !request.isSample ? request : undefined;
  const choice = chooseStudy(added, {
    earlier: earlier?.files,
    earlierStudy: earlier?.study,
    waiting,
  });
  // Settings such as a sequence length belong to the file that they were made for.
  const staying = choice.files.filter(({ ref }) => earlier?.files.some((file) => file.ref === ref));
  const sameData =
    earlier?.study === choice.study &&
    (staying.some(({ confidence }) => confidence === "certain") ||
      (waiting !== undefined && staying.length === earlier.files.length));
  return { ...(sameData ? earlier : { settings: {} }), ...choice, isSample: false };
}

function identify(action: Action, refs: FileRef[], only?: StudyId): Promise<IdentifiedFile[]> {
  return action.coordinator.call((worker) => worker.identify(refs, only));
}

function refsOf(files: readonly File[]): FileRef[] {
  return files.map((blob) => ({ name: blob.name, size: blob.size, blob }));
}

export function openFiles(files: readonly File[] | Promise<File[]>): void {
  act(async (action) => {
    const added = await identify(action, refsOf(await files));
    if (areSeparate(added))
      await openEach(
        action,
        added.map((file) => [file]),
      );
    else await start(action, requestFor(added));
  });
}

/** The files are studied as the Reports were, and borrow no open file. */
export function compareWithFiles(reports: readonly Report[], files: readonly File[]): void {
  act(async (action) => {
    const added = await identify(action, refsOf(files));
    await openEach(action, areSeparate(added) ? added.map((file) => [file]) : [added], reports);
  });
}

/** The next files that are opened will run with this plan. */
export function awaitFiles(awaited: Plan | null): void {
  usePage.setState({ awaited });
}

/** Links from any copy of the app, or else the text of a file. */
export function openText(text: string): void {
  if (/[#&]report=\d/.test(text))
    showReports(
      async () => (await import("../../session/open-report")).openLinks(text),
      splitLink(text).view,
    );
  else if (text.trim() !== "") openFiles([new File([text], "pasted text")]);
}

async function fetchSample(name: string): Promise<FileRef> {
  const response = await fetch(`samples/${name}`);
  if (!response.ok)
    throw fileError(name, null, `the sample could not be loaded (HTTP ${response.status}).`);
  const blob = await response.blob();
  return { name, size: blob.size, blob };
}

export function openSample(study: StudyId, plan?: Plan, which = 0): void {
  const { files, settings = {} } = STUDIES[study].samples[which];
  act(async (action) => {
    const added = await identify(action, await Promise.all(files.map(fetchSample)), study);
    const choice = chooseStudy(added, { named: study });
    await start(action, { settings, ...plan, ...choice, isSample: true });
  });
}

/** Runs the study again with these changes. */
export type Rerun = (changes: { files?: FileRef[]; settings?: Record<string, string> }) => void;

export const rerun: Rerun = ({ files = [], settings }) => {
  const { request } = usePage.getState();
  if (!request) return;
  act(async (action) => {
    const choice = chooseStudy(await identify(action, files, request.study), {
      named: request.study,
      earlier: request.files,
    });
    await start(action, { ...request, ...choice, settings: { ...request.settings, ...settings } });
  });
};

/** The same files, for another study or under another label. */
export function runAs(request: PageRequest): void {
  act((action) =>
    start(action, { ...request, ...chooseStudy(request.files, { named: request.study }) }),
  );
}

export function present(report: Report): void {
  act((action) => finish(action, { reports: [report], request: usePage.getState().request }));
}

export function cancel(): void {
  Action.endAll();
  restore();
  usePage.setState({ phase: "cancelled", run: null });
}

/** Leaves a question unanswered, and returns to what was there before. */
export function dismiss(): void {
  Action.endAll();
  usePage.setState(restore() ? { phase: "done", error: null, refused: null } : EMPTY);
}
