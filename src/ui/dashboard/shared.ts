/** What the share dialog offers, made from the screen. */
import { compareReports, namesOf } from "../../analysis/compare/compare";
import { comparisonAsMarkdown } from "../../document/comparison";
import type { Report } from "../../report/schema";
import { shareableSides } from "../../session/comparison/link";
import { omissionsOfComparison } from "../../session/comparison/on-screen";
import { labelled, orderOf } from "../../session/comparison/sides";
import { omissionsOf } from "../../session/links/omissions";
import {
  shareable,
  shareableWithSource,
  withNamesHidden,
  type Length,
} from "../../session/links/share";
import { openLinks } from "../../session/open-report";
import { reportAsMarkdown } from "../../session/report-document";
import type { View } from "../../session/view/view";
import type { Study } from "../../studies/study";
import { loadStudy } from "../../studies/table";
import type { Shown } from "../state/page";
import { fragmentOf, reportsOnScreen } from "../state/screen";

interface Link {
  fragment: string;
  /** What it had no room for, as its recipient will be told. */
  omissions: string[];
}

export interface Choices {
  /** Leaves out the names that a study lets a sender hide. */
  hide: boolean;
  /** Adds the source text of a recorded program. */
  source: boolean;
}

export interface Shared extends Record<Length, Link> {
  studies: Study[];
  /** As a link holds them. */
  reports: Report[];
  /** As the HTML file holds them: the same, and always with their source text. */
  saved: Report[];
  hasSource: boolean;
  view: View;
  markdown: string;
  /** The sides of a comparison that go by a file's name here, and by another for the recipient. */
  renamed: [here: string, there: string][];
}

function markdownOf(reports: readonly Report[], study: Study, view: View): string {
  if (reports.length === 1) return reportAsMarkdown(reports[0], study);
  const names = namesOf(reports);
  const ordered = orderOf(reports, view).map((at) => ({ ...reports[at], label: names[at] }));
  return comparisonAsMarkdown(compareReports(ordered));
}

function renamedIn(here: readonly Report[], there: readonly Report[]): Shared["renamed"] {
  if (here.length === 1) return [];
  const theirs = namesOf(there);
  return namesOf(here).flatMap((name, side): Shared["renamed"] =>
    name === theirs[side] ? [] : [[name, theirs[side]]],
  );
}

export async function sharedOf(
  shown: Shown,
  current: View,
  { hide, source }: Choices,
): Promise<Shared> {
  const studies = await Promise.all(shown.reports.map(({ study }) => loadStudy(study)));
  const isComparison = studies.length > 1;
  // The view may name the very things that are to be hidden.
  const keepsView = !hide || studies.every(({ hideable }) => hideable?.keepsView);
  const { baseline, other } = current;
  const view = keepsView ? { ...current, ...(hide && { search: "" }) } : { baseline, other };
  const onScreen = keepsView
    ? await reportsOnScreen(shown, view)
    : labelled(shown.reports, current);
  const chosen = onScreen.map((report, at) =>
    hide ? withNamesHidden(report, studies[at]) : report,
  );
  async function linkOf(length: Length): Promise<Link> {
    const fragment = await fragmentOf(chosen, length, view, { source });
    const opened = await openLinks(`#${fragment}`);
    const omissions = isComparison
      ? omissionsOfComparison(opened)
      : omissionsOf({ results: opened[0], study: studies[0] }, view);
    return { fragment, omissions };
  }
  const saved = isComparison
    ? await shareableSides(chosen, view)
    : [shareableWithSource(chosen[0], studies[0])];
  const hasSource = !isComparison && Boolean(studies[0].sourceText?.isIn(saved[0].answer));
  const reports = hasSource && !source ? [shareable(chosen[0], studies[0])] : saved;
  return {
    studies,
    reports,
    saved,
    hasSource,
    view,
    markdown: markdownOf(reports, studies[0], view),
    renamed: renamedIn(chosen, reports),
    short: await linkOf("short"),
    full: await linkOf("full"),
  };
}
