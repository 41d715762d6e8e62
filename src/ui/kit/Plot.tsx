import type { PlotlyHTMLElement } from "plotly.js";
import { useEffect, useRef, useState, type ReactNode, type RefObject } from "react";
import { nextTask } from "../../report/next-task";
import { enqueueChart } from "./chart-queue";
import { themed, type Figure } from "./figure";
import styles from "./kit.module.css";
import { useTheme } from "./theme";
import { useSize } from "./useSize";

type Plotly = typeof import("./plotly").default;

function withPlotly(work: (plotly: Plotly) => unknown): Promise<unknown> {
  return enqueueChart(async () => {
    const { default: plotly } = await import("./plotly");
    // Plotly's start and the first chart would be too long as one task.
    await nextTask();
    return work(plotly);
  });
}

interface Handlers {
  /** The user zoomed the x axis to a range, or with null to the whole. */
  onZoom?(range: [from: number, to: number] | null): void;
  /** `datum` is the point's `customdata`. */
  onPick?(x: number, y: number, datum: unknown): void;
}

function listen(chart: PlotlyHTMLElement, handlers: RefObject<Handlers>): void {
  for (const event of ["plotly_relayout", "plotly_doubleclick", "plotly_click"]) {
    chart.removeAllListeners(event);
  }
  chart.on("plotly_relayout", ({ "xaxis.range[0]": from, "xaxis.range[1]": to }) => {
    if (from !== undefined && to !== undefined) handlers.current.onZoom?.([from, to]);
  });
  chart.on("plotly_doubleclick", () => handlers.current.onZoom?.(null));
  chart.on("plotly_click", ({ points: [{ x, y, customdata }] }) =>
    handlers.current.onPick?.(Number(x), Number(y), customdata),
  );
}

interface Props extends Handlers {
  /** Says what the chart shows, and names its downloads. */
  label: string;
  figure: Figure;
  /** Without it, the chart fills the room that is left, and its panel's title stands for the label. */
  height?: number;
}

export function Plot({ label, figure, height: fixed, ...given }: Props): ReactNode {
  const frame = useRef<HTMLElement>(null);
  const chart = useRef<HTMLDivElement>(null);
  const [failed, setFailed] = useState(false);
  const room = useSize(frame);
  const [width, height] = [room.width, fixed ?? room.height];
  const theme = useTheme();
  const handlers = useRef<Handlers>(given);
  useEffect(() => void (handlers.current = given));

  useEffect(() => {
    const element = chart.current;
    if (!element || width === 0 || height === 0) return;
    let stale = false;
    const layout = { ...themed(figure.layout, theme), width, height };
    const config = { displayModeBar: false, doubleClick: false, showTips: false } as const;
    withPlotly(
      async (plotly) =>
        stale || listen(await plotly.react(element, figure.data, layout, config), handlers),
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
    <figure ref={frame} className={styles.plot} data-fills={fixed === undefined}>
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
