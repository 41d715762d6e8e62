import { useMemo, useRef, type KeyboardEvent, type ReactNode } from "react";
import { layOut } from "../../../analysis/call-tree";
import type { FullTrace, Results } from "../../../report/schema";
import { Card } from "../../kit/Card";
import { Segmented } from "../../kit/Segmented";
import { useView, useViewChoice } from "../../state/view";
import { ExportButtons } from "./ExportButtons";
import styles from "./flame.module.css";
import { FunctionTable } from "./FunctionTable";
import { Neighbours } from "./Neighbours";
import { sceneOf } from "./scene";
import { SearchBox } from "./SearchBox";
import { SpanCanvas } from "./SpanCanvas";
import { toTrack } from "./track";
import { useCollapsed } from "./useCollapsed";
import { usePaint } from "./usePaint";

type Mode = "merged" | "time" | "table";

const ROW_HEIGHT = 22;
const SETTINGS = { zoom: "zoom", selection: "frame" };
const MODE_KEYS: Record<string, Mode> = { 1: "time", 2: "merged", 3: "table" };

interface Props {
  results: Results;
  fullTrace?: FullTrace;
  lit: boolean;
}

export function FlameCard({ results, fullTrace, lit }: Props): ReactNode {
  const whole = fullTrace?.tree && fullTrace;
  const { lanes, frames, tree = results.tree }: FullTrace = whole ?? results;
  const narrowestFrame = whole ? undefined : results.pruned.narrowestFrame;
  const search = useRef<HTMLInputElement>(null);
  const paint = usePaint(frames, results.unit);
  const libraries = useCollapsed(tree, frames, paint.matches);
  const hasOrder = lanes.length > 0;
  const [mode, setMode] = useViewChoice<Mode>(
    "flame",
    hasOrder ? ["merged", "time", "table"] : ["merged", "table"],
  );
  const busiestFirst = useMemo(
    () => lanes.toSorted((a, b) => b.frame.length - a.frame.length).map(({ name }) => name),
    [lanes],
  );
  const [laneName, setLane] = useViewChoice("lane", busiestFirst);
  const lane = mode === "time" ? lanes.find(({ name }) => name === laneName) : undefined;
  const scene = useMemo(
    () => sceneOf([toTrack("", lane ?? layOut(libraries.tree))], ROW_HEIGHT),
    [lane, libraries.tree],
  );

  /** The zoom and the selection mean nothing in another arrangement. */
  function rearrange(change: () => void): void {
    useView.setState({ zoom: "", frame: "" });
    change();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, target } = event;
    if (target === search.current) return;
    if (ctrlKey || metaKey ? key === "f" : key === "/") search.current?.focus();
    else if (MODE_KEYS[key] && !ctrlKey && !metaKey) {
      rearrange(() => setMode(MODE_KEYS[key]));
      // The table replaces the canvas that had the focus.
      if ((MODE_KEYS[key] === "table") !== (mode === "table"))
        (event.currentTarget as HTMLElement).focus();
    } else return;
    event.preventDefault();
  }

  const controls = (
    <>
      <SearchBox ref={search} scene={scene} matches={paint.matches} />
      {lane && (
        <select
          aria-label="Lane"
          value={laneName}
          onChange={({ target }) => rearrange(() => setLane(target.value))}
        >
          {lanes.map(({ name }, index) => (
            <option key={index}>{name}</option>
          ))}
        </select>
      )}
      {mode === "merged" && libraries.canCollapse && (
        <label className={styles.toggle}>
          <input
            type="checkbox"
            checked={libraries.collapsed}
            onChange={({ target }) => rearrange(() => libraries.setCollapsed(target.checked))}
          />
          Collapse libraries
        </label>
      )}
      <Segmented<Mode>
        label="Arrangement"
        options={{ ...(hasOrder && { time: "Time order" }), merged: "Merged", table: "Table" }}
        value={mode}
        onChange={(next) => rearrange(() => setMode(next))}
      />
    </>
  );
  return (
    <div onKeyDown={onKeyDown} tabIndex={-1} style={{ outline: "none" }}>
      <Card id="flame" title="Flame graph" controls={controls} lit={lit}>
        {mode === "table" ? (
          <FunctionTable
            tree={tree}
            paint={paint}
            onFocus={(frame) => useView.setState({ callers: String(frame) })}
          />
        ) : (
          <SpanCanvas
            label="Flame graph"
            scene={scene}
            paint={paint}
            settings={SETTINGS}
            withMinimap
          />
        )}
        <Neighbours tree={tree} frames={frames} scene={scene} paint={paint} />
        <div className={styles.footer}>
          <small>
            {results.estimated &&
              "Widths and calls are estimated, since the file does not record whole stacks. "}
            {results.variants.length > 0 &&
              "Widths add up every repeat, and fast variants are repeated more: compare within a variant, not between them. "}
            {narrowestFrame
              ? `Frames under ${paint.formatAmount(narrowestFrame)} were folded into their callers.`
              : ""}
          </small>
          <ExportButtons results={results} fullTrace={fullTrace} />
        </div>
      </Card>
    </div>
  );
}
