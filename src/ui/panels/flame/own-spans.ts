import { emptySpans, type SpanColumns } from "../../../analysis/timeline";

/** A lane without the insides of libraries. `rows` has each span's row in the whole lane. */
export function ownSpans(
  lane: SpanColumns,
  inLibrary: readonly boolean[],
): { spans: SpanColumns; rows: number[] } {
  const spans = emptySpans();
  const rows: number[] = [];
  /** By depth in the whole lane: whether the open span is a library's, and how deep its callees are drawn. */
  const open: { isLibrary: boolean; below: number }[] = [];
  for (let row = 0; row < lane.frame.length; row++) {
    const caller = lane.depth[row] > 0 ? open[lane.depth[row] - 1] : undefined;
    const isLibrary = inLibrary[lane.frame[row]];
    const isKept = !(isLibrary && caller?.isLibrary);
    const depth = caller?.below ?? 0;
    open[lane.depth[row]] = { isLibrary, below: depth + Number(isKept) };
    if (!isKept) continue;
    rows.push(row);
    spans.depth.push(depth);
    for (const column of ["frame", "start", "duration", "calls"] as const)
      spans[column].push(lane[column][row]);
  }
  return { spans, rows };
}
