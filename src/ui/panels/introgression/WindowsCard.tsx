import { useMemo, type ReactNode } from "react";
import type { Trio, Windowing } from "../../../domains/genetics/answer";
import { membersOf, windowsCsv } from "../../../domains/genetics/present";
import { formatCount, plural } from "../../../report/format";
import { formatSetting } from "../../../session/settings";
import { Card } from "../../kit/Card";
import { Plot } from "../../kit/Plot";
import {
  formatRange,
  panned,
  parseRange,
  rangeOf,
  WHOLE,
  zoomed,
  type Range,
} from "../../kit/range";
import { Notes } from "../../kit/SectionView";
import { useTheme } from "../../kit/theme";
import { useViewSetting } from "../../state/view";
import type { CardProps } from "./card-props";
import { DownloadButton } from "../../kit/DownloadButton";
import { contigsIn, layOut, MOST_DRAWN } from "./genome-axis";
import styles from "./panel.module.css";
import { WindowForm } from "./WindowForm";
import { trackFigure, tracksOf } from "./windows-figure";

const MOST_OFFERED_CONTIGS = 1000;

const MOVES: [label: string, sign: string, move: (range: Range) => Range][] = [
  ["Move left", "←", (range) => panned(range, -0.5)],
  ["Zoom out", "−", (range) => zoomed(range, 0.5)],
  ["Zoom in", "+", (range) => zoomed(range, 2)],
  ["Move right", "→", (range) => panned(range, 0.5)],
];

function Chart({ trio }: { trio: Trio }): ReactNode {
  const theme = useTheme();
  const [zoom, setZoom] = useViewSetting("genome");
  const range = useMemo(() => parseRange(zoom), [zoom]);
  const genome = useMemo(() => layOut(trio.windows ?? []), [trio]);
  // A chart for each track, since one of them all would hold the page up.
  const tracks = useMemo(
    () =>
      tracksOf(trio).map((track) => ({
        ...track,
        figure: trackFigure(track, genome, range, theme),
      })),
    [trio, genome, range, theme],
  );
  const setRange = (next: Range): void => setZoom(formatRange(next));
  const showStretch = (from: number, to: number): void =>
    setRange(rangeOf(from / genome.length, (to - from) / genome.length));
  const inView = contigsIn(genome, range);
  const where = inView.length === 1 ? inView[0].name : plural(inView.length, "contig");

  function showContig(index: string): void {
    const contig = index === "" ? undefined : genome.contigs[Number(index)];
    if (contig) showStretch(contig.offset, contig.offset + contig.length);
    else setRange(WHOLE);
  }

  return (
    <>
      {tracks.map(({ title, figure }) => (
        <Plot
          key={title}
          label={`${title} of ((${trio.P1}, ${trio.P2}), ${trio.P3}) on ${where}`}
          figure={figure}
          height={165}
          onZoom={(stretch) => (stretch ? showStretch(...stretch) : setRange(WHOLE))}
        />
      ))}
      <div className={styles.moves}>
        {genome.contigs.length > 1 && (
          <select
            aria-label="Contig"
            value={inView.length === 1 ? genome.contigs.indexOf(inView[0]) : ""}
            onChange={({ target }) => showContig(target.value)}
          >
            <option value="">All contigs</option>
            {genome.contigs.slice(0, MOST_OFFERED_CONTIGS).map(({ name }, index) => (
              <option key={index} value={index}>
                {name}
              </option>
            ))}
          </select>
        )}
        {MOVES.map(([label, sign, move]) => (
          <button
            key={label}
            type="button"
            aria-label={label}
            onClick={() => setRange(move(range))}
          >
            {sign}
          </button>
        ))}
        <button type="button" onClick={() => setRange(WHOLE)}>
          Whole genome
        </button>
        <small>Drag to zoom, and double-click to zoom out.</small>
      </div>
    </>
  );
}

function notesOn({ windows = [] }: Trio, { width, step, unit, minSites }: Windowing): string[] {
  const thin = windows.filter((window) => window.thin).length;
  const steps = step === width ? "" : `, in steps of ${formatCount(step)}`;
  return [
    `${plural(windows.length, "window")} of ${formatCount(width)} ${unit}${steps}. ${thin === 0 ? "None has" : `Open circles are the ${formatCount(thin)} that are thin, with`} fewer than ${plural(minSites, "used site")}.`,
    "fd means nothing where D is negative, and is not drawn there. fdM holds for either sign.",
    ...(windows.length > MOST_DRAWN
      ? [
          `With more than ${formatCount(MOST_DRAWN)} windows in view, only the highest and lowest of each stretch are drawn.`,
        ]
      : []),
  ];
}

export function WindowsCard({ choice, shown, counts, rerun }: CardProps): ReactNode {
  const { trio, derived, windowing, isHeld, isPending, problem } = shown;
  const hasWindows = windowing && trio.windows && trio.windows.length > 0;

  function keep({ width, step, unit, minSites }: Windowing): void {
    const settings = {
      trio: membersOf(trio),
      derived,
      window: width,
      step,
      windowUnit: unit,
      minSites,
    };
    const entries = Object.entries(settings).map(([name, value]) => [name, formatSetting(value)]);
    rerun({ settings: Object.fromEntries(entries) });
  }

  const controls = hasWindows && (
    <DownloadButton name="whyslow-windows.csv" text={() => windowsCsv([trio])}>
      CSV with genomics_general's columns
    </DownloadButton>
  );
  const absence = counts
    ? "This trio has no used site."
    : "These windows are not in this Report or link. With the genotype file open, any trio has them.";
  return (
    <Card id="windows" title="Along the genome" controls={controls}>
      {counts && choice.windowing && (
        <WindowForm
          key={counts.table.sites}
          windowing={choice.windowing}
          hasPositions={counts.table.contigs !== null}
          onChange={choice.setWindowing}
        />
      )}
      <div className={styles.result} aria-busy={isPending}>
        {problem && <p role="alert">{problem}</p>}
        {hasWindows ? (
          <>
            <Chart trio={trio} />
            <Notes notes={notesOn(trio, windowing)} />
          </>
        ) : (
          !problem && <small>{isPending ? "Working them out…" : absence}</small>
        )}
      </div>
      {hasWindows && !isHeld && (
        <p className={styles.moves}>
          <small>The Report and its link hold the windows of the run, not these.</small>
          <button type="button" onClick={() => keep(windowing)}>
            Run again with these
          </button>
        </p>
      )}
    </Card>
  );
}
