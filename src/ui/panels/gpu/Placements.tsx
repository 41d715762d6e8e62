import type { ReactNode } from "react";
import type { Placed, Step } from "../../../analysis/placement";
import { PLACEMENT_CAPTIONS, PLACES } from "../../../document/tables/placement";
import { formatBytes, formatCount } from "../../../report/format";
import type { Finding, Results, Variant } from "../../../report/schema";
import { Notes } from "../../kit/SectionView";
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
  isPredicted: boolean;
  lit: boolean;
}

function Placement({ label, slice, steps, isPredicted, lit }: PlacementProps): ReactNode {
  const idle = steps.every(({ place }) => place !== "device");
  return (
    <div className={styles.variant} role="group" aria-label={label} data-lit={lit}>
      <h3>
        {label} {isPredicted && <small>predicted</small>}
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
        {idle && <li data-place="idle">no kernel {isPredicted ? "runs" : "ran"}</li>}
      </ol>
    </div>
  );
}

/** Each variant's steps from top to bottom, with the host on the left and the device on the right. */
export function Placements({
  results,
  answer: { checks, predicted },
  chosen,
}: {
  chosen?: Finding;
  results: Results;
  answer: Placed;
}): ReactNode {
  const lit = chosen?.view === "placement";
  return (
    <>
      <div className={styles.variants}>
        {(predicted ?? checks).map(
          ({ variant, label, steps }, index) =>
            steps && (
              <Placement
                key={index}
                label={label}
                steps={steps}
                isPredicted={Boolean(predicted)}
                slice={results.variants.find(({ id }) => id === variant)?.slice}
                lit={lit && chosen.variant === variant}
              />
            ),
        )}
      </div>
      {predicted && <Notes notes={[`${PLACEMENT_CAPTIONS.predicted}.`]} />}
    </>
  );
}
