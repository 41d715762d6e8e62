import type { Data, ErrorBar, Layout, LayoutAxis } from "plotly.js";
import type { Estimate } from "../../analysis/statistics";
import type { Theme } from "./theme";
import { formatTimeTick } from "./ticks";

export interface Figure {
  data: Data[];
  layout: Partial<Layout>;
}

export type Axis = Partial<LayoutAxis>;

/** Plotly reads labels as HTML, and %{…} as a template. */
export function plainLabel(text: string): string {
  return text.replace(/[&<>%$]/g, (char) => `&#${char.charCodeAt(0)};`);
}

export function errorBars(estimates: readonly Estimate[], color: string): ErrorBar {
  return {
    type: "data",
    symmetric: false,
    array: estimates.map(({ value, high }) => high - value),
    arrayminus: estimates.map(({ value, low }) => value - low),
    color,
    thickness: 1.2,
    width: 3,
  };
}

const TICKS_IN_A_DECADE = [[1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]];

/** The finest round values between two powers of ten, of which there are no more than `most`. */
function roundTicks(low: number, high: number, most: number): number[] {
  const first = Math.floor(low);
  const decades = Array.from(
    { length: Math.ceil(high) - first },
    (_, step) => 10 ** (first + step),
  );
  const choices = TICKS_IN_A_DECADE.map((steps) =>
    decades
      .flatMap((decade) => steps.map((step) => step * decade))
      .filter((tick) => tick >= 10 ** low && tick <= 10 ** high),
  );
  const powers = choices[choices.length - 1];
  const stride = Math.ceil(powers.length / most);
  return (
    choices.find(({ length }) => length <= most) ??
    powers.filter((_, index) => index % stride === 0)
  );
}

/** A log axis whose ticks are times in their own units, such as 300 µs and 10 ms. */
export function secondsAxis(estimates: readonly Estimate[], title: string, mostTicks = 7): Axis {
  const low =
    Math.log10(estimates.reduce((least, each) => Math.min(least, each.low), Infinity)) - 0.15;
  const high = Math.log10(estimates.reduce((most, each) => Math.max(most, each.high), 0)) + 0.15;
  const tickvals = roundTicks(low, high, mostTicks);
  const ticktext = tickvals.map((seconds) => formatTimeTick(seconds));
  return { type: "log", range: [low, high], tickvals, ticktext, title: { text: title } };
}

export function themed(layout: Partial<Layout>, theme: Theme): Partial<Layout> {
  const axis = (own: Axis = {}): Axis => ({
    gridcolor: theme.line,
    linecolor: theme.line,
    zeroline: false,
    automargin: true,
    fixedrange: true,
    ...own,
    title: { standoff: 4, font: { size: 12, color: theme.muted }, ...own.title },
  });
  return {
    font: { family: theme.font, size: 11.5, color: theme.muted },
    paper_bgcolor: theme.surface,
    plot_bgcolor: theme.surface,
    margin: { l: 56, r: 12, t: 8, b: 44 },
    showlegend: false,
    hovermode: "closest",
    hoverlabel: { font: { family: theme.font, size: 12 } },
    ...layout,
    xaxis: axis(layout.xaxis),
    yaxis: axis(layout.yaxis),
  };
}
