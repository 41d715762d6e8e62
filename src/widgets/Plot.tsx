import { useEffect, useRef, useState, type ReactNode } from "react";
import { themed, type Figure } from "./figure";
import { useTheme } from "./theme";
import { useWidth } from "./useWidth";
import styles from "./widgets.module.css";

type Plotly = typeof import("plotly.js");

let loaded: Plotly | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** One chart to a task, so that several together do not hold the page up. */
function withPlotly(work: (plotly: Plotly) => unknown): Promise<unknown> {
  const done = queue.then(async () => {
    const plotly = (loaded ??= await (await import("plotly.js-cartesian-dist-min")).default());
    await new Promise((resolve) => setTimeout(resolve));
    return work(plotly);
  });
  queue = done.catch(() => {});
  return done;
}

interface Props {
  /** Says what the chart shows, and names its downloads. */
  label: string;
  figure: Figure;
  height: number;
}

export function Plot({ label, figure, height }: Props): ReactNode {
  const frame = useRef<HTMLElement>(null);
  const chart = useRef<HTMLDivElement>(null);
  const [failed, setFailed] = useState(false);
  const width = useWidth(frame);
  const theme = useTheme();

  useEffect(() => {
    const element = chart.current;
    if (!element || width === 0) return;
    let stale = false;
    const layout = { ...themed(figure.layout, theme), width, height };
    withPlotly(
      (plotly) => stale || plotly.react(element, figure.data, layout, { displayModeBar: false }),
    ).then(
      () => setFailed(false),
      () => setFailed(true),
    );
    return () => void (stale = true);
  }, [figure, theme, width, height]);

  function save(format: "svg" | "png"): void {
    const filename = `whyslow-${label.toLowerCase().replace(/\W+/g, "-")}`;
    const options = { format, filename, width, height, scale: format === "png" ? 3 : 1 };
    void withPlotly((plotly) => chart.current && plotly.downloadImage(chart.current, options));
  }

  return (
    <figure ref={frame} className={styles.plot}>
      <figcaption>
        <span>{label}</span>
        {(["svg", "png"] as const).map((format) => (
          <button
            key={format}
            type="button"
            onClick={() => save(format)}
            aria-label={`Download “${label}” as ${format.toUpperCase()}`}
          >
            {format.toUpperCase()}
          </button>
        ))}
      </figcaption>
      {failed && <p>The chart could not be drawn. The table has the same figures.</p>}
      <div ref={chart} style={{ height }} role="img" aria-label={label} />
    </figure>
  );
}
