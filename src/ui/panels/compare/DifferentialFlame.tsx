import { useMemo, type ReactNode } from "react";
import { layOut } from "../../../analysis/call-tree";
import { matchStacks, type Basis } from "../../../analysis/compare/stacks";
import { FORMATS } from "../../../document/tables/comparison";
import { formatCount } from "../../../report/format";
import type { Report } from "../../../report/schema";
import { useTheme } from "../../kit/theme";
import { useFlameZoom } from "../flame/zoom";
import { busyTime } from "../../../analysis/timeline";
import { SpanCanvas } from "../flame/SpanCanvas";
import { toTrack } from "../flame/track";
import { colourOfChange, LESS, MORE, UNCHANGED } from "./change-colours";
import styles from "./compare.module.css";

const ROW_HEIGHTS = [18, 24] as const;

const MEASURES: Record<Basis, string> = {
  amount: "time",
  share: "share of the profile",
  "share of root": "share of its top frame",
};

interface Props {
  before: Report;
  after: Report;
  /** Whose stacks give the widths. Those that only the other has are not drawn. */
  widths: "before" | "after";
}

function basisOf(before: Report, after: Report): Basis {
  if (before.variants.length + after.variants.length > 0) return "share of root";
  return before.unit === after.unit && before.unit !== "none" ? "amount" : "share";
}

export function DifferentialFlame({ before, after, widths }: Props): ReactNode {
  const theme = useTheme();
  const basis = basisOf(before, after);
  const zoom = useFlameZoom();
  const { tracks, look } = useMemo(() => {
    const [drawn, rest] = widths === "after" ? [after, before] : [before, after];
    const { own, other } = matchStacks(drawn, rest, basis);
    const [was, is] = widths === "after" ? [other, own] : [own, other];
    const formatAmount = drawn.unit === "none" ? formatCount : FORMATS[drawn.unit ?? "s"];
    const format = basis === "amount" ? formatAmount : FORMATS.share;
    const describe = (row: number): string => {
      if (other[row] === 0) return widths === "after" ? " · new" : " · gone";
      if (basis === "share of root" && drawn.tree.depth[row] === 0) return "";
      return ` · ${format(was[row])} → ${format(is[row])}`;
    };
    const { tree, frames } = drawn;
    // Colours go by frame, and here each stack has its own, so each row becomes a frame.
    const spans = { ...layOut(tree), frame: [...tree.frame.keys()] };
    return {
      tracks: [toTrack("", spans, busyTime(tree))],
      look: {
        names: tree.frame.map((frame, row) => frames[frame].name + describe(row)),
        colours: was.map((amount, row) => colourOfChange(amount, is[row])),
        formatAmount,
      },
    };
  }, [before, after, widths, basis]);

  return (
    <>
      <SpanCanvas
        label="Differential flame graph"
        tracks={tracks}
        total={tracks[0].whole}
        rowHeights={ROW_HEIGHTS}
        paint={{ ...look, theme, matches: null, isTime: !after.unit }}
        zoom={zoom}
        selected={null}
        onSelect={() => {}}
      />
      <p className={styles.key}>
        <small>Less</small>
        {[...LESS.toReversed(), UNCHANGED, ...MORE].map((background) => (
          <i key={background} style={{ background }} />
        ))}
        <small>
          more {MEASURES[basis]} in “{after.label}”, in steps of 1.05×, 1.3× and 2×. Noise colours
          frames too.
          {(before.estimated || after.estimated) && " Widths are estimated from caller edges."}
        </small>
      </p>
    </>
  );
}
