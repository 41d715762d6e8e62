import { useState, type ReactNode } from "react";
import { largest } from "../../../analysis/statistics";
import type { Usage } from "../../../domains/python/answer";
import { formatBytes } from "../../../report/format";
import type { Stretch } from "../../../session/view/view";
import styles from "./flame.module.css";

const HEIGHT = 22;

/** Cores in use and memory, on the timeline's axis. A label gives the peak, or the value under the pointer. */
export function UsageStrips({
  usage: { step, cores, bytes },
  times: [from, to],
  width,
}: {
  usage: Usage;
  times: Stretch;
  width: number;
}): ReactNode {
  const [slot, setSlot] = useState<number | null>(null);
  const xOf = (at: number): number =>
    Math.max(0, Math.min(width, ((at * step - from) / (to - from)) * width));
  const strips = [
    {
      name: "Cores",
      about: "Cores in use, by all the Python processes",
      values: cores,
      top: largest(cores, 1),
      format: (value: number) => value.toFixed(1),
    },
    {
      name: "Memory",
      about: "Memory of all the Python processes, in each of which shared pages count",
      values: bytes,
      top: largest(bytes, 1),
      format: formatBytes,
    },
  ].filter(({ values }) => largest(values) > 0);

  return strips.map(({ name, about, values, top, format }) => {
    const peak = format(largest(values));
    const steps = values.map(
      (value, at) => `V${HEIGHT - ((HEIGHT - 2) * value) / top}H${xOf(at + 1)}`,
    );
    return (
      <div key={name} className={styles.usage} data-usage={name} title={about}>
        <p>
          {name}{" "}
          <small>{slot !== null && slot in values ? format(values[slot]) : `≤ ${peak}`}</small>
        </p>
        <svg
          width={width}
          height={HEIGHT}
          role="img"
          aria-label={`${about}: at most ${peak}`}
          onPointerMove={({ clientX, currentTarget }) => {
            const part = (clientX - currentTarget.getBoundingClientRect().left) / width;
            setSlot(Math.floor((from + part * (to - from)) / step));
          }}
          onPointerLeave={() => setSlot(null)}
        >
          <path d={`M${xOf(0)} ${HEIGHT}${steps.join("")}V${HEIGHT}`} />
        </svg>
      </div>
    );
  });
}
