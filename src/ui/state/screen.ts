/** Puts what is on the screen into a link, and a link's view onto the screen. */
import { nextTask } from "../../report/next-task";
import type { Report } from "../../report/schema";
import { comparisonFragment } from "../../session/comparison/link";
import { labelled } from "../../session/comparison/sides";
import { upgradeComparisonView } from "../../session/comparison/upgrade";
import { withScreen } from "../../session/links/on-screen";
import { FULL_LINK_CHARACTERS } from "../../session/links/prune";
import { linkFragment, type Length } from "../../session/links/share";
import { upgradeView } from "../../session/view/upgrade";
import type { View } from "../../session/view/view";
import { loadStudy } from "../../studies/table";
import type { Shown } from "./page";
import { useAnswerOnScreen } from "./view";

type OnShow = Pick<Shown, "reports" | "extras">;

export async function reportsOnScreen({ reports, extras }: OnShow, view: View): Promise<Report[]> {
  if (reports.length > 1) return labelled(reports, view);
  const [report] = reports;
  const results = {
    ...report,
    answer: { ...report.answer, ...useAnswerOnScreen.getState().changes },
  };
  const study = await loadStudy(report.study);
  const kept = withScreen({ results, study, fullTrace: extras?.fullTrace }, view);
  // Encoding follows in a task of its own, so that the two together do not hold the page up.
  await nextTask();
  return [kept];
}

/** A full link is as full as the address bar has room for. */
export async function fragmentOf(
  reports: readonly Report[],
  length: Length,
  view: View,
  options?: { source: boolean },
): Promise<string> {
  if (reports.length > 1) return comparisonFragment(reports, length, view);
  const fragment = await linkFragment(reports[0], length, view, options);
  return fragment.length <= FULL_LINK_CHARACTERS
    ? fragment
    : linkFragment(reports[0], "short", view, options);
}

export async function fragmentOnScreen(shown: OnShow, view: View): Promise<string> {
  return fragmentOf(await reportsOnScreen(shown, view), "full", view);
}

export async function viewOfLink(reports: readonly Report[], view: View): Promise<View> {
  const study = await loadStudy(reports[0].study);
  return reports.length > 1
    ? upgradeComparisonView(reports, study, view)
    : upgradeView({ results: reports[0], study }, view);
}

export async function headlineOf(report: Report): Promise<string> {
  return (await loadStudy(report.study)).verdictOf(report).headline;
}
