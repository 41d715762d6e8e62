import { useMemo, type ReactNode } from "react";
import { formatAmount, plural } from "../../../report/format";
import { selectedChange } from "../../../session/comparison/changes";
import type { Differential } from "../../../session/comparison/differential";
import { byNameAlone } from "../../../session/comparison/stacks";
import { matcher } from "../../../session/view/functions";
import { formatSelection, parseSelection } from "../../../session/view/selection";
import type { Frame } from "../../../report/schema";
import { Segmented } from "../../kit/Segmented";
import { useTheme } from "../../kit/theme";
import { Toolbar } from "../../kit/Toolbar";
import { useView, useViewChoice, useViewSetting } from "../../state/view";
import type { Paint } from "../flame/draw";
import flameStyles from "../flame/flame.module.css";
import { findMatches, nextMatch } from "../flame/matches";
import { SearchBox } from "../flame/SearchBox";
import { SpanCanvas } from "../flame/SpanCanvas";
import { toTrack, type Pick } from "../flame/track";
import { useFlameZoom } from "../flame/zoom";
import { colourOfChange, LESS, MORE, UNCHANGED, UNKNOWN } from "./change-colours";
import styles from "./compare.module.css";
import type { ComparisonProps } from "./props";
import { wordsOfStack } from "./stack-words";

const ROW_HEIGHTS = [18, 24] as const;

function remarkOn(differential: Differential, row: number): string {
  const [was, is] = [differential.before[row], differential.after[row]];
  if (was === null || is === null) return "change unknown";
  if (was !== is && (was === 0 || is === 0)) return was === 0 ? "new stack" : "stack gone";
  const { before, after } = wordsOfStack(differential, row);
  return `${before} → ${after}`;
}

function lookOf(differential: Differential): Omit<Paint, "theme" | "matches"> {
  const { drawn, drawnUnit, before, after } = differential;
  return {
    names: drawn.tree.frame.map(
      (frame, row) => `${drawn.frames[frame].name} · ${remarkOn(differential, row)}`,
    ),
    colours: before.map((cost, row) => colourOfChange(cost, after[row])),
    isTime: !drawnUnit,
    formatAmount: (amount) => formatAmount(amount, drawnUnit),
  };
}

function rowsWhere({ drawn }: Differential, holds: (frame: Frame) => boolean): Set<number> {
  const isMatch = drawn.frames.map(holds);
  return new Set(drawn.tree.frame.flatMap((frame, row) => (isMatch[frame] ? [row] : [])));
}

function Key({
  differential,
  reports,
  pair,
}: ComparisonProps & { differential: Differential }): ReactNode {
  const { before, after, unit, root, isScaled } = differential;
  const [widths] = useViewSetting("widths");
  const notes = [
    !root && `What ran only in “${pair[widths === "before" ? 1 : 0]}” is not drawn.`,
    unit === "share" ? "Shares of each side's whole." : root && "One pass of each.",
    isScaled && "Figures are scaled to the baseline's slice.",
    reports.some(({ estimated }) => estimated) && "Stacks are estimated from caller edges.",
    "Noise colours frames too.",
  ];
  return (
    <small className={styles.key}>
      Less
      <span title="In steps of 1.05×, 1.3× and 2×">
        {[...LESS.toReversed(), UNCHANGED, ...MORE].map((background) => (
          <i key={background} style={{ background }} />
        ))}
      </span>
      more than the baseline.
      {[before, after].some((costs) => costs.includes(null)) && (
        <>
          <span>
            <i style={{ background: UNKNOWN }} />
          </span>
          Unknown: the other side may have pruned it.
        </>
      )}{" "}
      {notes.filter(Boolean).join(" ")}
    </small>
  );
}

function Flame(props: ComparisonProps & { differential: Differential }): ReactNode {
  const { differential, changes, pair } = props;
  const { drawn, roots, root } = differential;
  const theme = useTheme();
  const zoom = useFlameZoom();
  const [widths, setWidths] = useViewChoice("widths", ["after", "before"] as const);
  const [search] = useViewSetting("search");
  const [select, setSelect] = useViewSetting("select");
  const look = useMemo(() => lookOf(differential), [differential]);
  // Colours go by frame, and here each stack has its own, so each row becomes a frame.
  const tracks = useMemo(
    () => [toTrack("", { ...drawn.tree, frame: [...drawn.keys.keys()] }, drawn.whole)],
    [drawn],
  );
  const searched = useMemo(() => {
    const matches = matcher(search);
    return matches && rowsWhere(differential, matches);
  }, [differential, search]);
  const paint = useMemo(() => {
    const chosen = selectedChange(changes, { select });
    const { name } = byNameAlone({ name: chosen?.bareName ?? chosen?.name ?? "" });
    const own = chosen && rowsWhere(differential, (frame) => frame.name === name);
    return { ...look, theme, matches: searched ?? (own?.size ? own : null) };
  }, [differential, changes, select, look, theme, searched]);
  const found = searched && findMatches([tracks[0].spans], searched);
  const row = drawn.rowOf.get(parseSelection(select)?.key ?? "");
  const choose = (pick: Pick | null): void =>
    setSelect(formatSelection(pick && { kind: "stack", key: drawn.keys[pick.row] }));

  return (
    <>
      <Toolbar>
        {roots.length > 1 && (
          <select
            aria-label="Variant"
            value={root}
            onChange={({ target }) =>
              useView.setState({ variant: target.value, part: "", select: "" })
            }
          >
            {roots.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        )}
        <span className={styles.widths}>
          <small>Widths</small>
          <Segmented
            label="Widths from"
            options={{ before: pair[0], after: pair[1] }}
            value={widths}
            onChange={(next) => {
              useView.setState({ part: "" });
              setWidths(next);
            }}
          />
        </span>
        <SearchBox
          onStep={(backwards) =>
            found && zoom.move((range) => nextMatch(found, drawn.whole, range, backwards))
          }
        />
      </Toolbar>
      <SpanCanvas
        label="Differential flame graph"
        tracks={tracks}
        total={drawn.whole}
        rowHeights={ROW_HEIGHTS}
        paint={paint}
        zoom={zoom}
        selected={row === undefined ? null : { track: 0, row }}
        onSelect={choose}
      />
      <div className={flameStyles.footer}>
        <Key {...props} />
        <small role="status">{found && plural(found.count, "match", "matches")}</small>
      </div>
    </>
  );
}

export function DifferentialFlame({ differential, ...props }: ComparisonProps): ReactNode {
  return differential && <Flame {...props} differential={differential} />;
}
