/** Finished Reports: showing them, and keeping the address bar in step. */
import type { Report } from "../../report/schema";
import { inTurn, Turn } from "./action";
import { keepViewInAddress, permalink, splitLink } from "./address";
import { EMPTY, session, type Finished } from "./page";
import { remember } from "./recents";
import { view } from "./view";

/** So that Back returns to a whole Report with its files, not only to what its link holds. */
const visited = new Map<string, Finished>();

function show(turn: Turn, finished: Finished): void {
  turn.begin();
  // Extras can take hundreds of megabytes, so only those on show are kept.
  visited.set(finished.fragment, { ...finished, extras: undefined });
  session.replace({ ...EMPTY, phase: "done", job: finished.job, finished });
}

export async function finish(turn: Turn, result: Omit<Finished, "fragment">): Promise<void> {
  const { addressFragment } = await import("../../session/links/share");
  const fragment = await addressFragment(result.reports);
  if (!turn.isLive) return;
  if (!result.job) view.replace({});
  history.pushState(null, "", permalink(fragment));
  show(turn, { ...result, fragment });
  for (const report of result.reports) void remember(report);
}

export function showReports(load: () => Promise<Report[]>): void {
  inTurn(async (turn) => finish(turn, { reports: await load(), job: null }));
}

export function startOver(): void {
  Turn.endAll();
  if (location.hash) history.pushState(null, "", location.pathname + location.search);
  session.replace(EMPTY);
}

function openAddress(): void {
  Turn.endAll();
  const link = location.hash;
  if (link.length <= 1) return session.replace(EMPTY);
  inTurn(async (turn) => {
    const { settings, fragment } = splitLink(link);
    const finished = visited.get(fragment) ?? {
      reports: await (await import("../../session/links/share")).openLinks(link),
      job: null,
      fragment,
    };
    if (!turn.isLive) return;
    view.replace(settings);
    show(turn, finished);
  });
}

export function followAddress(): void {
  addEventListener("hashchange", openAddress);
  keepViewInAddress(() =>
    session.state.phase === "done" ? session.state.finished?.fragment : undefined,
  );
  openAddress();
}
