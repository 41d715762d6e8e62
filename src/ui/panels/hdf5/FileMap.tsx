import { Fragment, type ReactNode } from "react";
import { largest, sum } from "../../../analysis/statistics";
import { MAP_BINS, type Answer } from "../../../domains/hdf5/answer";
import { describeWorkload } from "../../../domains/hdf5/tables";
import { formatBytes } from "../../../report/format";
import { useTheme } from "../../kit/theme";
import styles from "./panel.module.css";

interface Strip {
  label: string;
  bins: number[];
  total: number;
  colour: string;
}

const TICKS = [0, 0.25, 0.5, 0.75, 1];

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
export function FileMap({ answer }: { answer: Answer }): ReactNode {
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
          {TICKS.map((share) => (
            <small key={share}>{share === 0 ? "0" : formatBytes(Math.round(share * bytes))}</small>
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
