import { useState, type KeyboardEvent, type ReactNode } from "react";
import { ToolbarSlot } from "../../kit/Toolbar";
import type { Region } from "../../panels/props";
import { useView, useViewSetting } from "../../state/view";
import { Boundary } from "../shell/Boundary";
import styles from "./layout.module.css";

/** A panel that has its props. */
export interface PlacedPanel {
  id: string;
  title: string;
  region: Region;
  fills?: boolean;
  isTall?: boolean;
  isDemonstration?: boolean;
  /** It holds the evidence for the chosen finding. */
  isEvidence?: boolean;
  content: ReactNode;
}

const TABBED = ["main", "left", "right"] as const;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function showTab(panels: readonly PlacedPanel[], id: string): void {
  const { region } = panels.find((panel) => panel.id === id) ?? {};
  const setting = TABBED.find((each) => each === region);
  const isFirst = panels.find((panel) => panel.region === region)?.id === id;
  if (setting) useView.setState({ [setting]: isFirst ? "" : id });
  if (region && useView.getState().maximised !== region) useView.setState({ maximised: "" });
}

function Title({ panel }: { panel: PlacedPanel }): ReactNode {
  return (
    <>
      {panel.title}
      {panel.isDemonstration && (
        <span className={styles.badge} title="A demonstration: whyslow's own code, not yours">
          demo
        </span>
      )}
    </>
  );
}

function Tabs({
  panels,
  active,
}: {
  panels: readonly PlacedPanel[];
  active: PlacedPanel;
}): ReactNode {
  function onKeyDown({ key, currentTarget }: KeyboardEvent): void {
    if (!STEPS[key]) return;
    const next = (panels.indexOf(active) + STEPS[key] + panels.length) % panels.length;
    showTab(panels, panels[next].id);
    currentTarget.querySelectorAll("button")[next].focus();
  }
  return (
    <div role="tablist" className={styles.tabs} onKeyDown={onKeyDown}>
      {panels.map((panel) => (
        <button
          key={panel.id}
          type="button"
          role="tab"
          data-tab={panel.id}
          aria-selected={panel === active}
          tabIndex={panel === active ? 0 : -1}
          onClick={() => showTab(panels, panel.id)}
        >
          <Title panel={panel} />
        </button>
      ))}
    </div>
  );
}

/** The panels of one region: the tab in front, with its controls beside the tabs. */
export function RegionView({ panels }: { panels: readonly PlacedPanel[] }): ReactNode {
  const [{ region }] = panels;
  const setting = TABBED.find((each) => each === region);
  const chosen = useView((view) => setting && view[setting]);
  const [maximised, setMaximised] = useViewSetting("maximised");
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  const active = panels.find(({ id }) => id === chosen) ?? panels[0];
  const isMaximised = maximised === region;
  const action = `${isMaximised ? "Restore" : "Maximise"} ${active.title}`;
  return (
    <section
      id={active.id}
      className={styles.region}
      aria-label={active.title}
      data-panel={active.id}
      data-region={region}
      data-lit={active.isEvidence}
      data-maximised={isMaximised}
    >
      <div className={styles.head}>
        {panels.length > 1 ? (
          <Tabs panels={panels} active={active} />
        ) : (
          <h2>
            <Title panel={active} />
          </h2>
        )}
        <div ref={setSlot} className={styles.toolbar} />
        <button
          type="button"
          className={styles.maximise}
          aria-label={action}
          title={action}
          onClick={() => setMaximised(isMaximised ? "" : region)}
        >
          <svg viewBox="0 0 12 12" width={12} height={12} aria-hidden>
            <path d={isMaximised ? "M11 5H7V1M1 7h4v4" : "M7 1h4v4M5 11H1V7"} />
          </svg>
        </button>
      </div>
      <div
        key={active.id}
        className={styles.body}
        data-fills={Boolean(active.fills)}
        tabIndex={active.fills ? undefined : 0}
      >
        <ToolbarSlot value={slot}>
          <Boundary resetOn={active.content}>{active.content}</Boundary>
        </ToolbarSlot>
      </div>
    </section>
  );
}
