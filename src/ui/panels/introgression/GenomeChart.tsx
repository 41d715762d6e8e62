import { useMemo, useRef, type ReactNode } from "react";
import type { Trio } from "../../../domains/genetics/answer";
import { plural } from "../../../report/format";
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
import { Segmented } from "../../kit/Segmented";
import { useTheme } from "../../kit/theme";
import { useSize } from "../../kit/useSize";
import { useViewChoice, useViewSetting } from "../../state/view";
import { contigsIn, layOut, MOST_DRAWN, windowsIn } from "./genome-axis";
import styles from "./panel.module.css";
import { trackFigure, tracksOf } from "./windows-figure";

const MOST_OFFERED_CONTIGS = 1000;
/** With less height than this for each, one track is shown at a time. */
const TRACK_PIXELS = 150;

const MOVES: [label: string, sign: string, move: (range: Range) => Range][] = [
  ["Move left", "←", (range) => panned(range, -0.5)],
  ["Zoom out", "−", (range) => zoomed(range, 0.5)],
  ["Zoom in", "+", (range) => zoomed(range, 2)],
  ["Move right", "→", (range) => panned(range, 0.5)],
  ["Whole genome", "All", () => WHOLE],
];

export function GenomeChart({ trio, caption }: { trio: Trio; caption: ReactNode }): ReactNode {
  const theme = useTheme();
  const [zoom, setZoom] = useViewSetting("genome");
  const range = useMemo(() => parseRange(zoom), [zoom]);
  const genome = useMemo(() => layOut(trio.windows ?? []), [trio]);
  const tracks = useMemo(() => tracksOf(trio), [trio]);
  const ids = tracks.map(({ id }) => id);
  const [chosen, setChosen] = useViewChoice("track", ids);
  const frame = useRef<HTMLDivElement>(null);
  const allFit = useSize(frame).height >= tracks.length * TRACK_PIXELS;
  // A chart for each track, since one of them all would hold the page up.
  const charts = useMemo(
    () =>
      tracks
        .filter(({ id }) => allFit || id === chosen)
        .map((track) => ({ ...track, figure: trackFigure(track, genome, range, theme) })),
    [tracks, allFit, chosen, genome, range, theme],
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
      <div ref={frame} className={styles.tracks}>
        {charts.map(({ id, title, figure }) => (
          <Plot
            key={id}
            label={`${title} of ((${trio.P1}, ${trio.P2}), ${trio.P3}) on ${where}`}
            figure={figure}
            onZoom={(stretch) => (stretch ? showStretch(...stretch) : setRange(WHOLE))}
          />
        ))}
      </div>
      <div className={styles.bar}>
        <p>
          {caption}
          {windowsIn(genome, range).length > MOST_DRAWN && " Zoom in for more than the extremes."}
        </p>
        {!allFit && (
          <Segmented
            label="Statistic"
            options={Object.fromEntries(ids.map((id) => [id, id]))}
            value={chosen}
            onChange={setChosen}
          />
        )}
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
            title={label}
            onClick={() => setRange(move(range))}
          >
            {sign}
          </button>
        ))}
      </div>
    </>
  );
}
