import { Fragment, useEffect, useSyncExternalStore, type ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import type { Region } from "../../panels/props";
import { useView } from "../../state/view";
import styles from "./layout.module.css";
import { RegionView, showTab, type PlacedPanel } from "./RegionView";

/** Below this the regions are stacked, and the window scrolls. The style sheets have the same. */
const NARROW = "(width < 900px), (height < 520px)";
const STACKED: Region[] = ["side", "middle", "right", "main", "strip", "details", "left"];
const LEAST_PIXELS = 90;

function onResize(listener: () => void): () => void {
  const query = matchMedia(NARROW);
  query.addEventListener("change", listener);
  return () => query.removeEventListener("change", listener);
}

/** A part with no size takes what the others leave. */
type Part = { id: string; size?: string; content: ReactNode };

function split(orientation: "horizontal" | "vertical", parts: readonly Part[]): ReactNode {
  const present = parts.filter(({ content }) => content);
  return (
    present.length > 0 && (
      <Group orientation={orientation}>
        {present.map(({ id, size, content }, index) => (
          <Fragment key={id}>
            {index > 0 && <Separator className={styles.separator} aria-label="Resize the panels" />}
            <Panel
              id={`${id}-part`}
              defaultSize={present.length > 1 ? size : undefined}
              minSize={LEAST_PIXELS}
            >
              {content}
            </Panel>
          </Fragment>
        ))}
      </Group>
    )
  );
}

/** Digits choose the tabs of the main region, / finds the search, and Escape restores a maximised panel. */
function useShortcuts(panels: readonly PlacedPanel[]): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const { key, ctrlKey, metaKey, altKey, target, defaultPrevented } = event;
      const isTyping =
        target instanceof Element && target.closest("input, textarea, select, dialog");
      if (isTyping || defaultPrevented || ctrlKey || metaKey || altKey) return;
      const tab = panels.filter(({ region }) => region === "main")[Number.parseInt(key) - 1];
      if (tab) showTab(panels, tab.id);
      else if (key === "/") document.querySelector<HTMLElement>("input[type=search]")?.focus();
      else if (key === "Escape" && useView.getState().maximised)
        useView.setState({ maximised: "" });
      else return;
      event.preventDefault();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [panels]);
}

/** The main region is never empty: without panels of its own, it takes those of the next. */
export function withMainFilled(panels: readonly PlacedPanel[]): PlacedPanel[] {
  const donor = ["main", "left", "right"].find((each) =>
    panels.some(({ region }) => region === each),
  );
  return panels.map((panel) => (panel.region === donor ? { ...panel, region: "main" } : panel));
}

export function Layout({
  verdict,
  panels,
}: {
  verdict: ReactNode;
  panels: readonly PlacedPanel[];
}): ReactNode {
  const isNarrow = useSyncExternalStore(onResize, () => matchMedia(NARROW).matches);
  const maximised = useView((view) => view.maximised);
  useShortcuts(panels);

  function part(id: Region, size?: string): Part {
    const own = panels.filter(({ region }) => region === id);
    return { id, size, content: own.length > 0 && <RegionView key={id} panels={own} /> };
  }
  const side = split("vertical", [part("side"), part("details", "21%")]);
  const has = (id: Region): boolean => panels.some(({ region }) => region === id);
  const isTall = panels.some((panel) => panel.isTall);
  const below = split("horizontal", [
    part("left", has("middle") ? "26%" : "46%"),
    part("middle", has("left") ? "26%" : isTall ? "54%" : "46%"),
    part("right"),
  ]);
  const hasCharts = has("left") || has("middle");
  const tallSize = has("strip") ? "44%" : "52%";
  const centre = split("vertical", [
    part("main"),
    part("strip", isTall ? "28%" : hasCharts ? "24%" : "33%"),
    { id: "below", size: isTall ? tallSize : hasCharts ? "38%" : "30%", content: below },
  ]);
  const isCovered = panels.some(({ region }) => region === maximised);
  return (
    <div className={styles.dashboard}>
      {verdict}
      <div className={styles.regions} data-covered={isCovered}>
        {isNarrow
          ? STACKED.map((region) => part(region).content)
          : split("horizontal", [
              { id: "aside", size: "25%", content: side },
              { id: "centre", content: centre },
            ])}
      </div>
    </div>
  );
}
