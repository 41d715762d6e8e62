/** Finished Reports: showing them, and keeping the address bar in step. */
import type { Report } from "../../report/schema";
import { act, Action } from "./action";
import { keepViewInAddress, permalink, splitLink } from "./address";
import { EMPTY, usePage, type Shown } from "./page";
import { remember } from "./recents";
import { replaceView } from "./view";

/** So that Back returns to a whole Report with its files, not only to what its link holds. */
const visited = new Map<string, Shown>();

function show(action: Action, shown: Shown): void {
  action.takeOver();
  // Extras can take hundreds of megabytes, so only those on show are kept.
  visited.set(shown.fragment, { ...shown, extras: undefined });
  usePage.setState({ ...EMPTY, phase: "done", request: shown.request, shown });
}

export async function finish(action: Action, result: Omit<Shown, "fragment">): Promise<void> {
  const { addressFragment } = await import("../../session/links/share");
  const fragment = await addressFragment(result.reports);
  if (!action.isLive) return;
  if (!result.request) replaceView();
  history.pushState(null, "", permalink(fragment));
  show(action, { ...result, fragment });
  for (const report of result.reports) void remember(report);
}

export function showReports(load: () => Promise<Report[]>): void {
  act(async (action) => finish(action, { reports: await load(), request: null }));
}

export function startOver(): void {
  Action.endAll();
  if (location.hash) history.pushState(null, "", location.pathname + location.search);
  usePage.setState(EMPTY);
}

function openAddress(): void {
  Action.endAll();
  const link = location.hash;
  if (link.length <= 1) return usePage.setState(EMPTY);
  act(async (action) => {
    const { settings, fragment } = splitLink(link);
    const shown = visited.get(fragment) ?? {
      reports: await (await import("../../session/open-report")).openLinks(link),
      request: null,
      fragment,
    };
    if (!action.isLive) return;
    replaceView(settings);
    show(action, shown);
  });
}

export function followAddress(): void {
  addEventListener("hashchange", openAddress);
  keepViewInAddress(() => {
    const { phase, shown } = usePage.getState();
    return phase === "done" ? shown?.fragment : undefined;
  });
  openAddress();
}
