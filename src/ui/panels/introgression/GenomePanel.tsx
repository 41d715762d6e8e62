import type { ReactNode } from "react";
import type { Window, Windowing } from "../../../domains/genetics/answer";
import { windowsCsv } from "../../../domains/genetics/present";
import { formatCount, plural } from "../../../report/format";
import { nameOf } from "../../../studies/introgression/held";
import type { Parts } from "../../../studies/introgression/study";
import { DownloadButton } from "../../kit/DownloadButton";
import { Menu } from "../../kit/Menu";
import { Toolbar } from "../../kit/Toolbar";
import { useView } from "../../state/view";
import type { PanelProps } from "../props";
import { GenomeChart } from "./GenomeChart";
import { Notices } from "./Notices";
import styles from "./panel.module.css";
import { useTrios } from "./Provider";
import { WindowForm } from "./WindowForm";
import { hasPattersonsD } from "./windows-figure";

function describe(windows: readonly Window[], { width, step, unit, minSites }: Windowing): string {
  const thin = windows.filter((window) => window.thin).length;
  const steps = step === width ? "" : `, in steps of ${formatCount(step)}`;
  const open = ` Open circles: ${formatCount(thin)} with under ${plural(minSites, "site")}.`;
  return `${plural(windows.length, "window")} of ${formatCount(width)} ${unit}${steps}.${thin > 0 ? open : ""}`;
}

export function GenomePanel({ detail, live, results }: PanelProps<Parts>): ReactNode {
  const { explored, choice, isPending, problem } = useTrios();
  const { trio, windowing } = explored;
  const { windows = [] } = trio;
  const hasWindows = windowing && windows.length > 0;

  function whyNone(): string {
    if (isPending) return "Working out the windows…";
    if (trio.windows) return `${nameOf(trio)} has no used site.`;
    if (live) return `The windows of ${nameOf(trio)} follow when the run ends.`;
    if (results.pruned.shortLink)
      return "A short link has no windows. The full link can hold them.";
    return `The windows of ${nameOf(trio)} are not in this Report or link. With the genotype file open, any trio has them.`;
  }

  return (
    <>
      <Toolbar>
        {detail && choice.windowing && (
          <Menu label="Window size">
            <WindowForm
              key={JSON.stringify(choice.windowing)}
              windowing={choice.windowing}
              hasPositions={detail.table.contigs !== null}
              onChange={(next) => useView.setState({ windows: JSON.stringify(next) })}
            />
          </Menu>
        )}
        {hasWindows && (
          <DownloadButton
            name="whyslow-windows.csv"
            text={() => windowsCsv([trio], hasPattersonsD(windows) ? ["D_patterson"] : [])}
          >
            Download CSV
          </DownloadButton>
        )}
      </Toolbar>
      <Notices live={live} />
      <div className={`${styles.tracks} ${styles.result}`} aria-busy={isPending}>
        {hasWindows ? (
          <GenomeChart
            trio={trio}
            caption={
              <>
                <strong>{nameOf(trio)}</strong> · {describe(windows, windowing)}
              </>
            }
          />
        ) : (
          <p className={styles.absent} role={problem && "alert"}>
            {problem ?? whyNone()}
          </p>
        )}
      </div>
    </>
  );
}
