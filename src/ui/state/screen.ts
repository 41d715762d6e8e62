/** What is on the screen, on its way into a link, and a link's view on its way to the screen. */
import type { Report } from "../../report/schema";
import { withScreen } from "../../session/links/on-screen";
import { addressFragment } from "../../session/links/share";
import { upgradeView } from "../../session/view/upgrade";
import type { View } from "../../session/view/view";
import { loadStudy } from "../../studies/table";
import type { Shown } from "./page";
import { useAnswerOnScreen } from "./view";

type OnShow = Pick<Shown, "reports" | "extras">;

export async function reportsOnScreen({ reports, extras }: OnShow, view: View): Promise<Report[]> {
  if (reports.length > 1) return reports;
  const [report] = reports;
  const results = {
    ...report,
    answer: { ...report.answer, ...useAnswerOnScreen.getState().changes },
  };
  const study = await loadStudy(report.study);
  const kept = withScreen({ results, study, fullTrace: extras?.fullTrace }, view);
  // Encoding follows in a task of its own, so that the two together do not hold the page up.
  await new Promise((resolve) => setTimeout(resolve));
  return [kept];
}

export async function fragmentOnScreen(shown: OnShow, view: View): Promise<string> {
  return addressFragment(await reportsOnScreen(shown, view), view);
}

export async function viewOfLink(
  [results, ...others]: readonly Report[],
  view: View,
): Promise<View> {
  if (others.length > 0) return view;
  return upgradeView({ results, study: await loadStudy(results.study) }, view);
}

export async function headlineOf(report: Report): Promise<string> {
  return (await loadStudy(report.study)).verdictOf(report).headline;
}
