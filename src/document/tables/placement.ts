import { TOLERANCES, type Check, type Placed, type Step } from "../../analysis/placement";
import { formatBytes, formatCount } from "../../report/format";
import type { Section, Table } from "../model";
import { numeric, tableOf, text } from "../table";

export function formatError(error: number): string {
  return error === 0 ? "0" : error.toExponential(1);
}

export function accuracyTable(caption: string, checks: readonly Check[]): Table {
  return tableOf(caption, checks, [
    text("Variant", ({ label }) => label),
    text("Precision", ({ precision }) => precision),
    numeric("Error", ({ error }) => formatError(error)),
    numeric("Allowed", ({ precision, tolerance = TOLERANCES[precision] }) =>
      tolerance.toExponential(),
    ),
  ]);
}

export const PLACES: Record<Step["place"], string> = {
  host: "host",
  upload: "host → device",
  device: "device",
  download: "device → host",
};

export const PLACEMENT_CAPTIONS = {
  counted: "Where each step ran",
  predicted: "Where each step would run: a prediction, with no GPU measured",
};

/** A study's answer for the terminal and Markdown, which have no placement view. */
export function withPlacement(section: Section, { checks, predicted }: Placed): Section {
  const rows = (predicted ?? checks).flatMap(({ label, steps = [] }) =>
    steps.map((step, index) => ({ ...step, label: index === 0 ? label : "" })),
  );
  if (rows.length === 0) return section;
  const placement = tableOf(PLACEMENT_CAPTIONS[predicted ? "predicted" : "counted"], rows, [
    text("Variant", ({ label }) => label),
    text("Step", ({ name }) => name),
    text("Place", ({ place }) => PLACES[place]),
    numeric("Times", ({ calls }) => formatCount(calls)),
    numeric("Bytes", ({ bytes }) => (bytes > 0 ? formatBytes(bytes) : "")),
  ]);
  return { ...section, tables: [placement, ...section.tables] };
}
