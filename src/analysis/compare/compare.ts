import type { Measurements, Report } from "../../report/schema";
import { scalingCurves, type Curve } from "../scaling";
import { differencesOf, type Difference } from "./differences";
import { isProfile } from "./listing";
import { profileTimes } from "./profile-times";
import { buildsOf, timingsOf } from "./timings";
import { compareTimings, type TimingComparison } from "./workloads";

export interface ReportComparison extends TimingComparison {
  differences: Difference[];
}

export interface Overlay {
  id: string;
  title: string;
  curves: Curve[];
}

/** Labels, else the names of the files, else letters. No two are alike. */
export function namesOf(
  reports: readonly Report[],
  sources: readonly (string | undefined)[] = [],
): string[] {
  const letter = (index: number): string =>
    index < 26 ? (index + 10).toString(36) : `${index + 1}`;
  const names = reports.map(({ label, input }, index) => {
    const file = "file" in input && typeof input.file === "string" ? input.file : undefined;
    return label || sources[index] || file || letter(index).toUpperCase();
  });
  return names.map((name, index) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${index + 1})`,
  );
}

function notesOn(reports: readonly Report[], differences: readonly Difference[]): string[] {
  const differs = (part: Difference["part"]): boolean =>
    differences.some((each) => each.part === part && !["samples", "seed"].includes(each.name));
  return [
    differs("study") && "These are Reports of different studies.",
    differs("params") && "The parameters differ, so the work may not be the same.",
    reports.every(isProfile) &&
      reports.some(({ unit }) => unit === "samples") &&
      "Counts of samples compare times only if they were taken at the same rate.",
  ].filter((note) => note !== false);
}

/** The builds or commands that one run timed, against the first of them. */
export function compareBuilds(measured: Measurements): ReportComparison {
  return { ...compareTimings(buildsOf(measured)), differences: [] };
}

/**
 * The first Report is the baseline. A Report alone is compared within itself, if it holds several
 * builds. `sources` name the Reports that have no label.
 */
export function compareReports(
  reports: readonly Report[],
  sources: readonly (string | undefined)[] = [],
): ReportComparison {
  if (reports.length === 1) return compareBuilds(reports[0]);
  const names = namesOf(reports, sources);
  const profiles = profileTimes(reports);
  const comparison = compareTimings(
    reports.map((report, index) => ({
      name: names[index],
      timings: [...profiles.timings[index], ...timingsOf(report)],
    })),
  );
  const differences = differencesOf(reports);
  return {
    ...comparison,
    notes: [...notesOn(reports, differences), ...profiles.notes, ...comparison.notes],
    differences,
  };
}

/** For each thing that was run at several worker counts, its curves, named after their Reports. */
export function overlaidCurves(reports: readonly Report[], names: readonly string[]): Overlay[] {
  const overlays = new Map<string, Overlay>();
  for (const [index, report] of reports.entries()) {
    for (const curve of scalingCurves(report)) {
      if (curve.points.length < 2) continue;
      const overlay = overlays.get(curve.variant) ?? {
        id: curve.variant,
        title: curve.label,
        curves: [],
      };
      overlay.curves.push({ ...curve, label: names[index] });
      overlays.set(curve.variant, overlay);
    }
  }
  return [...overlays.values()].toSorted((a, b) => b.curves.length - a.curves.length);
}

/** Each Report's reasons for doubt, with its name unless all of them share it. */
export function caveatsOf(reports: readonly Report[], names: readonly string[]): string[] {
  return [...new Set(reports.flatMap(({ caveats }) => caveats))].map((caveat) => {
    const whose = names.filter((_, index) => reports[index]?.caveats.includes(caveat));
    return whose.length >= reports.length ? caveat : `${whose.join(", ")}: ${caveat}`;
  });
}
