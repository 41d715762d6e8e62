import type { ReactNode } from "react";
import type { Check, Step } from "../../../analysis/placement";
import { PLACES } from "../../../document/tables/placement";
import { formatBytes, formatCount } from "../../../report/format";
import type { Finding, Results, Variant } from "../../../report/schema";
import styles from "./placement.module.css";

function StepBox({ step: { name, place, calls, bytes } }: { step: Step }): ReactNode {
  const times = calls === 1 ? "once" : `${formatCount(calls)} times`;
  return (
    <li data-place={place}>
      <span className={styles.unseen}>{PLACES[place]}: </span>
      <div>{name}</div>
      <small>{bytes > 0 ? `${times},` : times}</small>
      {bytes > 0 && <small>{formatBytes(bytes) + (calls > 1 ? " in all" : "")}</small>}
    </li>
  );
}

interface PlacementProps {
  label: string;
  slice: Variant["slice"];
  steps: Step[];
  lit: boolean;
}

function Placement({ label, slice, steps, lit }: PlacementProps): ReactNode {
  const idle = steps.every(({ place }) => place !== "device");
  return (
    <div className={styles.variant} role="group" aria-label={label} data-lit={lit}>
      <h3>
        {label}{" "}
        {slice && (
          <small>
            on {formatCount(slice.size)} {slice.unit}
          </small>
        )}
      </h3>
      <div className={styles.sides} aria-hidden>
        <span>Host</span>
        <span>Copied</span>
        <span>Device</span>
      </div>
      <ol>
        {steps.map((step, index) => (
          <StepBox key={index} step={step} />
        ))}
        {idle && <li data-place="idle">no kernel ran</li>}
      </ol>
    </div>
  );
}

/** Each variant's steps from top to bottom, with the host on the left and the device on the right. */
export function Placements({
  results,
  checks,
  chosen,
}: {
  chosen?: Finding;
  results: Results;
  checks: readonly Check[];
}): ReactNode {
  const lit = chosen?.view === "placement";
  return (
    <div className={styles.variants}>
      {checks.map(
        ({ variant, label, steps }, index) =>
          steps && (
            <Placement
              key={index}
              label={label}
              steps={steps}
              slice={results.variants.find(({ id }) => id === variant)?.slice}
              lit={lit && chosen.variant === variant}
            />
          ),
      )}
    </div>
  );
}
