import { useRef, type ReactNode } from "react";
import { largest } from "../../../analysis/statistics";
import type { Answer, Point } from "../../../domains/training/answer";
import { formatCount, roundToDigits } from "../../../report/format";
import { useTheme } from "../../kit/theme";
import { formatTick, ticksUpTo } from "../../kit/ticks";
import { useSize } from "../../kit/useSize";
import styles from "./panel.module.css";

const MARGIN = { left: 38, right: 12, top: 8, bottom: 36 };

export interface Axis {
  title: string;
  /** The steps in one of its units. */
  steps: number;
}

interface Props {
  answer: Answer;
  measure: "loss" | "accuracy";
  axis: Axis;
  heldOutName: string;
}

/** Plain SVG, which is cheap enough to redraw while the training is being timed. */
export function Curve({ answer, measure, axis, heldOutName }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  const { series, muted } = useTheme();
  const title = measure === "loss" ? "Loss" : "Accuracy";
  const format = (value: number): string =>
    measure === "loss"
      ? formatTick(roundToDigits(value, 3))
      : `${Number((100 * value).toFixed(1))}%`;
  const baseline = answer.baseline[measure];
  const lines = [
    { name: "Training", colour: series[0], points: answer.train },
    { name: heldOutName, colour: series[1], points: answer.heldOut },
  ];

  const values = lines.flatMap(({ points }) => points.map((point) => point[measure]));
  const levels = ticksUpTo(largest(values, Math.max(baseline, 0.01)));
  const top = levels[levels.length - 1];
  const end = answer.plannedSteps / axis.steps;
  const marks = ticksUpTo(end).filter((mark) => mark <= end && Number.isInteger(mark));
  const x = (step: number): number =>
    MARGIN.left + (step / answer.plannedSteps) * (width - MARGIN.left - MARGIN.right);
  const y = (value: number): number =>
    MARGIN.top + (1 - value / top) * (height - MARGIN.top - MARGIN.bottom);
  const across = (value: number): object => ({
    x1: x(0),
    x2: x(answer.plannedSteps),
    y1: y(value),
    y2: y(value),
  });
  const path = (points: Point[]): string =>
    points.map((point) => `${x(point.step)},${y(point[measure])}`).join(" ");
  const latest = (points: Point[]): string =>
    points.length > 0 ? format(points[points.length - 1][measure]) : "";

  return (
    <figure className={styles.curve}>
      <figcaption>
        <strong>{title}</strong>
        <span>
          <i style={{ borderColor: muted, borderTopStyle: "dashed" }} /> Guessing {format(baseline)}
        </span>
        {lines.map(({ name, colour, points }) => (
          <span key={name}>
            <i style={{ borderColor: colour }} /> {name} {latest(points)}
          </span>
        ))}
      </figcaption>
      <div ref={frame}>
        <svg role="img" aria-label={`${title} by ${axis.title.toLowerCase()}`}>
          {width > 0 && (
            <>
              {levels.map((level) => (
                <g key={level}>
                  <line {...across(level)} className={styles.grid} />
                  <text x={MARGIN.left - 6} y={y(level) + 4} textAnchor="end">
                    {format(level)}
                  </text>
                </g>
              ))}
              {marks.map((mark) => (
                <text key={mark} x={x(mark * axis.steps)} y={y(0) + 16} textAnchor="middle">
                  {formatCount(mark)}
                </text>
              ))}
              <text x={x(answer.plannedSteps / 2)} y={height - 4} textAnchor="middle">
                {axis.title}
              </text>
              <line {...across(baseline)} stroke={muted} strokeDasharray="4 4" />
              {lines.map(({ name, colour, points }) => (
                <polyline key={name} points={path(points)} stroke={colour} />
              ))}
              {answer.heldOut.map((point) => (
                <circle
                  key={point.step}
                  cx={x(point.step)}
                  cy={y(point[measure])}
                  r={2.5}
                  fill={series[1]}
                >
                  <title>{`${axis.title} ${formatCount(point.step / axis.steps)}: ${format(point[measure])}`}</title>
                </circle>
              ))}
            </>
          )}
        </svg>
      </div>
    </figure>
  );
}
