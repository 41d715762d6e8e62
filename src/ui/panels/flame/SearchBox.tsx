import { useMemo, type ReactNode, type Ref } from "react";
import { formatPercent, plural } from "../../../report/format";
import { formatRange, parseRange, rangeOf } from "../../kit/range";
import { useView, useViewSetting } from "../../state/view";
import { extentOf, type Scene } from "./scene";
import { formatPick } from "./SpanCanvas";

/** The matching rows, and their time, in which one inside another counts once. */
function findMatches(
  { tracks: [{ spans }] }: Scene,
  matches: ReadonlySet<number>,
): { rows: number[]; time: number } {
  const rows: number[] = [];
  let time = 0;
  for (let row = 0, insideDepth = Infinity; row < spans.frame.length; row++) {
    if (spans.depth[row] <= insideDepth) insideDepth = Infinity;
    if (!matches.has(spans.frame[row])) continue;
    rows.push(row);
    if (insideDepth !== Infinity) continue;
    time += spans.duration[row];
    insideDepth = spans.depth[row];
  }
  return { rows, time };
}

interface Props {
  scene: Scene;
  matches: ReadonlySet<number> | null;
  ref: Ref<HTMLInputElement>;
}

export function SearchBox({ scene, matches, ref }: Props): ReactNode {
  const [search, setSearch] = useViewSetting("search");
  const found = useMemo(() => matches && findMatches(scene, matches), [scene, matches]);

  function step(backwards: boolean): void {
    if (!found?.rows.length) return;
    const current = Number((useView.getState().frame || "0_-1").split("_")[1]);
    const row = backwards
      ? (found.rows.findLast((each) => each < current) ?? found.rows[found.rows.length - 1])
      : (found.rows.find((each) => each > current) ?? found.rows[0]);
    const [start, end] = extentOf(scene, { track: 0, row });
    const [from, to] = parseRange(useView.getState().zoom ?? "");
    const easyToSee = start >= from && end <= to && end - start > (to - from) / 50;
    if (!easyToSee)
      useView.setState({
        zoom: formatRange(rangeOf(start - 2 * (end - start), 5 * (end - start))),
      });
    useView.setState({ frame: formatPick({ track: 0, row }) });
  }

  return (
    <>
      {found && (
        <small role="status">
          {plural(found.rows.length, "match", "matches")}, {formatPercent(found.time / scene.total)}
        </small>
      )}
      <input
        ref={ref}
        type="search"
        aria-label="Search functions"
        placeholder="Search (Enter steps)"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
        onKeyDown={({ key, shiftKey }) => key === "Enter" && step(shiftKey)}
      />
    </>
  );
}
