import { TOLERANCES, type Check, type Step } from "../../analysis/placement";
import { formatBytes, formatCount } from "../../report/format";
import type { Section, Table } from "../model";

export function formatError(error: number): string {
  return error === 0 ? "0" : error.toExponential(1);
}

export function accuracyTable(caption: string, checks: readonly Check[]): Table {
  return {
    caption,
    columns: [
      { label: "Variant" },
      { label: "Precision" },
      { label: "Error", numeric: true },
      { label: "Allowed", numeric: true },
    ],
    rows: checks.map(({ label, precision, error, tolerance = TOLERANCES[precision] }) => [
      label,
      precision,
      formatError(error),
      tolerance.toExponential(),
    ]),
  };
}

export const PLACES: Record<Step["place"], string> = {
  host: "host",
  upload: "host → device",
  device: "device",
  download: "device → host",
};

/** A study's answer for the terminal and Markdown, which have no placement view. */
export function withPlacement(section: Section, checks: readonly Check[]): Section {
  const rows = checks.flatMap(({ label, steps = [] }) =>
    steps.map(({ name, place, calls, bytes }, index) => [
      index === 0 ? label : "",
      name,
      PLACES[place],
      formatCount(calls),
      bytes > 0 ? formatBytes(bytes) : "",
    ]),
  );
  if (rows.length === 0) return section;
  const columns = [
    ...["Variant", "Step", "Place"].map((label) => ({ label })),
    ...["Times", "Bytes"].map((label) => ({ label, numeric: true })),
  ];
  const placement = { caption: "Where each step ran", columns, rows };
  return { ...section, tables: [placement, ...section.tables] };
}
