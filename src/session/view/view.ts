/** How a Report is being looked at. It stands in the address before the Report, and in a saved HTML file. */

export type Setting =
  // The tab of each region, and the region that fills the window.
  | "main"
  | "left"
  | "right"
  | "maximised"
  // What is chosen. Each is named by what it is, since a link's Report has other rows.
  | "finding"
  | "select"
  | "range"
  | "search"
  // The flame graph, the timeline, the functions and the scaling chart.
  | "variant"
  | "before"
  | "libraries"
  | "part"
  | "times"
  | "sort"
  | "functions"
  | "scale"
  | "roofline"
  | "sizes"
  // The source.
  | "lines"
  // Genotypes.
  | "trio"
  | "derived"
  | "windows"
  | "genome"
  | "heat"
  | "trio-sort"
  | "trio-filter"
  | "track"
  // HDF5 files.
  | "dataset"
  | "read"
  | "storage"
  // Comparisons.
  | "baseline"
  | "other"
  | "widths"
  | "overlay"
  | "labels";

/** An empty or absent setting means the default. A link may hold any text in any of them. */
export type View = Partial<Record<Setting, string>>;

export function formatView(view: View): string {
  return String(new URLSearchParams(Object.entries(view).filter(([, value]) => value)));
}

export function parseView(text: string): View {
  return Object.fromEntries(new URLSearchParams(text));
}

/** A stretch of the timeline, in seconds. */
export type Stretch = readonly [from: number, to: number];

export function formatStretch([from, to]: Stretch): string {
  const digits = Math.max(0, Math.min(9, 4 - Math.floor(Math.log10(to - from))));
  return `${from.toFixed(digits)}_${to.toFixed(digits)}`;
}

export function parseStretch(text = ""): Stretch | null {
  const [from, to] = text.split("_").map(Number);
  return from < to && Number.isFinite(to - from) ? [from, to] : null;
}
