/** Finished Reports: showing them, and keeping the address bar in step. */
import type { Report } from "../../report/schema";
import { secretIn } from "../../session/live-address";
import type { View } from "../../session/view/view";
import { act, Action } from "./action";
import { permalink, splitLink } from "./address";
import { followLive } from "./live";
import { EMPTY, usePage, type Shown } from "./page";
import { remember } from "./recents";
import { replaceView, useAnswerOnScreen, useView } from "./view";

/** Browsers limit how often the address may change, and a zoom changes the view at every frame. */
const SETTLE_MS = 200;
/** A trace's detail can take hundreds of megabytes, so only the latest Reports keep theirs. */
const MOST_DETAILED = 4;

/** By the state of their entry in the history, so that Back returns to more than a link holds. */
const visited = new Map<string, Shown>();
/** The views that were left before their entry's address had caught up with them. */
const unwritten = new Map<string, View>();

export const loadScreen = (): Promise<typeof import("./screen")> => import("./screen");

function show(action: Action, shown: Shown, view: View, entry: string): void {
  action.takeOver();
  visited.delete(entry);
  visited.set(entry, shown);
  for (const [older, each] of [...visited].slice(0, -MOST_DETAILED))
    visited.set(older, { ...each, extras: undefined });
  // The view goes first, while the page is not done, so that it does not rewrite the address.
  replaceView(view);
  usePage.setState({ ...EMPTY, phase: "done", request: shown.request, shown });
}

function newEntry(): string {
  return `${performance.timeOrigin} ${performance.now()}`;
}

/** Without `view`, that of the run which has just ended stays. */
export async function finish(action: Action, shown: Shown, view?: View): Promise<void> {
  const { fragmentOnScreen, headlineOf } = await loadScreen();
  useAnswerOnScreen.setState({ changes: undefined });
  const encoded = view ?? useView.getState();
  const fragment = await fragmentOnScreen(shown, encoded);
  if (!action.isLive) return;
  const [entry, latest] = [newEntry(), view ?? useView.getState()];
  history.pushState(entry, "", permalink(fragment, latest));
  if (latest !== encoded) unwritten.set(entry, latest);
  show(action, shown, latest, entry);
  for (const report of shown.reports) void remember(report, await headlineOf(report));
}

export function showReports(load: () => Promise<Report[]>, view: View = {}): void {
  act(async (action) => {
    const reports = await load();
    const { viewOfLink } = await loadScreen();
    await finish(action, { reports, request: null }, await viewOfLink(reports, view));
  });
}

export function startOver(): void {
  Action.endAll();
  if (location.hash) history.pushState(null, "", location.pathname + location.search);
  usePage.setState(EMPTY);
}

function watch(secret: string): void {
  act(async (action) => {
    const [report] = await Promise.all([followLive(action, secret), loadScreen()]);
    // Back should not lead to the stream, which would lead here again.
    if (action.isLive) history.replaceState(null, "", location.pathname);
    await finish(action, { reports: [report], request: null });
  });
}

function openAddress(): void {
  Action.endAll();
  const link = location.hash;
  if (link.length <= 1) return usePage.setState(EMPTY);
  const secret = secretIn(link);
  if (secret) return watch(secret);
  act(async (action) => {
    const entry = visited.has(history.state) ? String(history.state) : newEntry();
    const [{ viewOfLink }, { openLinks }] = await Promise.all([
      loadScreen(),
      import("../../session/open-report"),
    ]);
    const shown = visited.get(entry) ?? { reports: await openLinks(link), request: null };
    const view = unwritten.get(entry) ?? (await viewOfLink(shown.reports, splitLink(link).view));
    if (!action.isLive) return;
    history.replaceState(entry, "");
    show(action, shown, view, entry);
  });
}

/** The link's Report is made again too, since it must hold whatever has been selected. */
async function updateAddress(): Promise<void> {
  const [{ shown }, view] = [usePage.getState(), useView.getState()];
  const isCurrent = (): boolean => {
    const now = usePage.getState();
    return (
      now.shown === shown && !now.run && now.phase !== "running" && useView.getState() === view
    );
  };
  if (!shown || !isCurrent()) return;
  const fragment = await (await loadScreen()).fragmentOnScreen(shown, view);
  if (!isCurrent()) return;
  history.replaceState(history.state, "", permalink(fragment, view));
  unwritten.delete(history.state);
}

export function followAddress(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  function onChange(): void {
    clearTimeout(timer);
    const { phase, run, shown } = usePage.getState();
    if (phase === "running" || run || !shown) return;
    unwritten.set(history.state, useView.getState());
    timer = setTimeout(updateAddress, SETTLE_MS);
  }
  usePage.subscribe(({ phase }, before) => {
    if (phase !== before.phase && unwritten.has(history.state)) onChange();
  });
  useView.subscribe(onChange);
  useAnswerOnScreen.subscribe(onChange);
  addEventListener("popstate", openAddress);
  openAddress();
}
