/** All that the user can set going. Whatever was asked for last is what the page shows. */
import type { FileRef } from "../../io/source";
import { errorMessage, fileError, isInputError } from "../../report/input-error";
import type { Report } from "../../report/schema";
import { chooseStudy, isSavedReport } from "../../studies/choose";
import { loadStudy, type Sample } from "../../studies/registry";
import type { Rerun } from "../../widgets/panel";
import { view } from "../../widgets/view";
import { keepViewInAddress, permalink, splitLink } from "./address";
import { Coordinator } from "./coordinator";
import { EMPTY, session, type Finished, type Job } from "./state";

const HIDDEN_TAB =
  "The tab was hidden during the run, and browsers slow hidden tabs: times may be too long.";

/** So that Back returns to a whole Report with its files, not only to what its link holds. */
const visited = new Map<string, Finished>();
let running: Coordinator | null = null;
let turn = 0;

/** Stops what is under way, and returns a test of whether nothing newer has begun since. */
function takeTurn(): () => boolean {
  running?.close();
  running = null;
  const mine = ++turn;
  return () => mine === turn;
}

function refuse(error: unknown): void {
  const message = isInputError(error)
    ? error.message
    : `Something went wrong. ${errorMessage(error)}`;
  // A wrong drop does not stop a run.
  session.update(running ? { error: message } : { phase: "error", error: message, progress: null });
}

function show(finished: Finished): void {
  visited.set(finished.fragment, finished);
  session.replace({ ...EMPTY, phase: "done", job: finished.job, finished });
}

async function finish(report: Report, job: Job | null, isCurrent: () => boolean): Promise<void> {
  const [study, { linkFragment }] = await Promise.all([
    loadStudy(report.study),
    import("../../studies/share"),
  ]);
  const fragment = await linkFragment(report, study, "full");
  if (!isCurrent()) return;
  history.pushState(null, "", permalink(fragment));
  show({ report, job, fragment });
}

async function start(job: Job, coordinator = new Coordinator()): Promise<void> {
  const isCurrent = takeTurn();
  running = coordinator;
  view.replace({});
  session.replace({ ...EMPTY, phase: "running", job, finished: session.state.finished });
  let wasHidden = false;
  try {
    const report = await coordinator
      .run(job, (update) => {
        wasHidden ||= document.hidden;
        if (isCurrent()) session.update(update);
      })
      .finally(() => {
        coordinator.close();
        if (isCurrent()) running = null;
      });
    if (!isCurrent()) return;
    if (session.state.question)
      return session.update({ phase: "choosing", progress: null, draft: report });
    if (wasHidden) report.caveats.push(HIDDEN_TAB);
    await finish(report, job, isCurrent);
  } catch (error) {
    if (!isCurrent()) return;
    session.update({ draft: null, question: null });
    refuse(error);
  }
}

/** Finds out what the files are, and runs or opens them. */
async function take(refs: FileRef[], overrides: Partial<Job> = {}): Promise<void> {
  const coordinator = new Coordinator();
  if (!running) session.update({ phase: "running", error: null });
  try {
    const added = await coordinator.call((worker) => worker.identify(refs));
    if (added.length === 1 && isSavedReport(added[0])) {
      const report = await coordinator.call((worker) => worker.readReport(refs[0]));
      coordinator.close();
      view.replace({});
      return await finish(report, null, takeTurn());
    }
    const { job } = session.state;
    const earlier = job && (!job.isSample || overrides.isSample !== undefined) ? job.files : [];
    const choice = chooseStudy(added, { earlier, named: overrides.study });
    // Settings such as a sequence length belong to the file that they were made for.
    const settings = job && choice.files[0] === job.files[0] ? job.settings : {};
    await start({ isSample: false, settings, ...overrides, ...choice }, coordinator);
  } catch (error) {
    coordinator.close();
    refuse(error);
  }
}

export function openFiles(files: readonly File[]): void {
  if (files.length > 0)
    void take(files.map((blob) => ({ name: blob.name, size: blob.size, blob })));
}

export function openSample(study: string, { files, settings = {} }: Sample): void {
  const load = async (name: string): Promise<FileRef> => {
    const response = await fetch(`samples/${name}`);
    if (!response.ok)
      throw fileError(name, null, `the sample could not be loaded (HTTP ${response.status}).`);
    const blob = await response.blob();
    return { name, size: blob.size, blob };
  };
  session.update({ phase: "running", error: null });
  Promise.all(files.map(load)).then(
    (refs) => take(refs, { study, settings, isSample: true }),
    refuse,
  );
}

export const rerun: Rerun = ({ files, settings }) => {
  const { job } = session.state;
  if (!job) return;
  const changed = { ...job, settings: { ...job.settings, ...settings } };
  void (files ? take(files, changed) : start(changed));
};

export function present(report: Report): void {
  finish(report, session.state.job, takeTurn()).catch(refuse);
}

export function cancel(): void {
  takeTurn();
  session.update({ phase: "cancelled", progress: null, draft: null });
}

export function startOver(): void {
  takeTurn();
  if (location.hash) history.pushState(null, "", location.pathname + location.search);
  session.replace(EMPTY);
}

async function openAddress(): Promise<void> {
  const isCurrent = takeTurn();
  if (location.hash.length <= 1) return session.replace(EMPTY);
  const { settings, fragment } = splitLink(location.hash);
  try {
    let finished = visited.get(fragment);
    if (!finished) {
      session.update({ phase: "running", error: null });
      const { openLink } = await import("../../studies/share");
      finished = { report: await openLink(location.hash), job: null, fragment };
    }
    if (!isCurrent()) return;
    view.replace(settings);
    show(finished);
  } catch (error) {
    if (isCurrent()) refuse(error);
  }
}

export function followAddress(): void {
  addEventListener("hashchange", () => void openAddress());
  keepViewInAddress(() =>
    session.state.phase === "done" ? session.state.finished?.fragment : undefined,
  );
  void openAddress();
}
