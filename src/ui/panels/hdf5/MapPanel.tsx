import { Fragment, type ReactNode } from "react";
import { largest, sum } from "../../../analysis/statistics";
import { MAP_BINS } from "../../../domains/hdf5/answer";
import { describeWorkload } from "../../../domains/hdf5/tables";
import { formatBytes } from "../../../report/format";
import type { Parts } from "../../../studies/hdf5/study";
import { useTheme } from "../../kit/theme";
import { formatTick, ticksUpTo } from "../../kit/ticks";
import type { PanelProps } from "../props";
import styles from "./panel.module.css";

interface Strip {
  label: string;
  bins: number[];
  total: number;
  colour: string;
}

function formatOffset(bytes: number): string {
  const [size, unit] = formatBytes(bytes).split(" ");
  return bytes === 0 ? "0" : `${formatTick(Number.parseFloat(size))} ${unit}`;
}

function Bars({ label, bins, colour, fileBytes }: Strip & { fileBytes: number }): ReactNode {
  const most = largest(bins);
  const offset = (bin: number): string => formatBytes(Math.round((bin * fileBytes) / MAP_BINS));
  return (
    <svg
      viewBox={`0 0 ${MAP_BINS} 1`}
      preserveAspectRatio="none"
      role="img"
      aria-label={`${label}, by offset`}
      shapeRendering="crispEdges"
    >
      {bins.map(
        (bytes, bin) =>
          bytes > 0 && (
            <rect
              key={bin}
              x={bin}
              width={1}
              height={1}
              fill={colour}
              opacity={0.25 + 0.75 * Math.sqrt(bytes / most)}
            >
              <title>{`${offset(bin)} to ${offset(bin + 1)}: ${formatBytes(Math.round(bytes))}`}</title>
            </rect>
          ),
      )}
    </svg>
  );
}

/** The file from its first byte to its last: what lies where, and where each workload read. */
export function MapPanel({ answer }: PanelProps<Parts>): ReactNode {
  const [reads, headers, values, heaps] = useTheme().series;
  const { map, census } = answer;
  if (!map) return <small>A short link leaves out the map.</small>;
  const { bytes, sampled } = census;
  const content = (label: string, bins: number[], colour: string): Strip => ({
    label,
    bins,
    colour,
    total: Math.round(sum(bins)),
  });
  const sections: Record<string, Strip[]> = {
    "What lies where": [
      content("Object headers", map.headers, headers),
      content("Heaps of names", map.heaps, heaps),
      content("Values", map.values, values),
    ].filter(({ total }) => total > 0),
    "What was read": answer.workloads.flatMap(({ map: bins, bytesRead: total, ...workload }) =>
      bins ? { label: describeWorkload(workload), bins, total, colour: reads } : [],
    ),
  };
  return (
    <>
      <div className={styles.map}>
        {Object.entries(sections).map(([heading, strips]) => (
          <Fragment key={heading}>
            {strips.length > 0 && <h3>{heading}</h3>}
            {strips.map((strip, index) => (
              <Fragment key={index}>
                <span>{strip.label}</span>
                <Bars {...strip} fileBytes={bytes} />
                <small>{formatBytes(strip.total)}</small>
              </Fragment>
            ))}
          </Fragment>
        ))}
        <div className={styles.ticks}>
          {ticksUpTo(bytes)
            .filter((tick) => tick <= bytes)
            .map((tick) => (
              <small key={tick} style={{ left: `${(100 * tick) / bytes}%` }}>
                {formatOffset(tick)}
              </small>
            ))}
        </div>
      </div>
      <small>
        A stronger colour means more bytes. Chunks are drawn for the largest and the suspect
        datasets only.
        {sampled && " The contents are estimated from a sample."}
      </small>
    </>
  );
}
