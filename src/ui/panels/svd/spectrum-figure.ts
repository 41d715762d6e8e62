import { formatValue } from "../../../report/format";
import type { Parts } from "../../../studies/svd/study";
import type { Figure } from "../../kit/figure";
import type { Theme } from "../../kit/theme";

/** Zeros have no place on its log axis. Values beyond the rank are rounding, and are drawn in grey. */
export function spectrumFigure(
  { outline, rank, singular_values }: Parts["answer"],
  theme: Theme,
): Figure {
  const all = singular_values?.map((value, index) => [index + 1, value]) ?? outline;
  const points = all.filter(([, value]) => value > 0);
  const decades = points.length > 0 ? Math.log10(points[0][1] / points[points.length - 1][1]) : 0;
  return {
    data: [
      {
        type: "scatter",
        mode: "markers",
        x: points.map(([place]) => place),
        y: points.map(([, value]) => value),
        marker: {
          size: points.length > 60 ? 4 : 7,
          color: points.map(([place]) => (place <= rank ? theme.series[1] : theme.muted)),
        },
        hovertext: points.map(([place, value]) => `${place}: ${formatValue(value)}`),
        hoverinfo: "text",
      },
    ],
    layout: {
      xaxis: { title: { text: "Place, from the largest" }, ...(all.length < 8 && { dtick: 1 }) },
      yaxis: {
        type: "log",
        exponentformat: "power",
        ...(decades > 1.5 && { dtick: Math.ceil(decades / 6) }),
      },
    },
  };
}
