/** Which Reports a view sets against each other, and what they are called. */
import { namesOf } from "../../analysis/compare/compare";
import type { Report } from "../../report/schema";
import type { View } from "../view/view";

/** In the order in which the Reports were given. A side without a label has "". */
export function labelsOf(given: readonly Report[], { labels }: View): string[] {
  const typed = labels ? labels.split("\n") : [];
  return given.map(({ label = "" }, side) => typed[side] ?? label);
}

export function formatLabels(labels: readonly string[]): string {
  return labels.join("\n");
}

export function labelled(given: readonly Report[], view: View): Report[] {
  const labels = labelsOf(given, view);
  return given.map((report, side) => ({ ...report, label: labels[side].trim() || undefined }));
}

export function namesOfSides(given: readonly Report[], view: View): string[] {
  return namesOf(labelled(given, view));
}

/** The places of the Reports, with the baseline's first. */
export function orderOf(given: readonly Report[], { baseline }: View): number[] {
  const places = [...given.keys()];
  const first = places.find((place) => String(place) === baseline) ?? 0;
  return [first, ...places.filter((place) => place !== first)];
}

/** Where the side that is set against the baseline stands in that order. */
export function otherOf(given: readonly Report[], { other }: View): number {
  return [...given.keys()].find((place) => String(place) === other) || 1;
}

export function pairOf(given: readonly Report[], view: View): [before: Report, after: Report] {
  const order = orderOf(given, view);
  return [given[order[0]], given[order[otherOf(given, view)]]];
}
