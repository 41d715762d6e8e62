import type { ReactNode } from "react";
import { formatBytes, formatCount } from "../report/format";
import { PLACES, type Check, type Step } from "../report/placement";
import { Card } from "./Card";
import styles from "./placement.module.css";

function StepBox({ step: { name, place, calls, bytes } }: { step: Step }): ReactNode {
  const times = calls === 1 ? "once" : `${formatCount(calls)} times`;
  return (
    <li data-place={place}>
      <span className={styles.unseen}>{PLACES[place]}: </span>
      {name}
      <small>{bytes > 0 ? `${formatBytes(bytes)} in all, ${times}` : times}</small>
    </li>
  );
}

function Placement({ label, steps }: { label: string; steps: Step[] }): ReactNode {
  const idle = steps.every(({ place }) => place !== "device");
  return (
    <div className={styles.variant} role="group" aria-label={label}>
      <h3>{label}</h3>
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
export function PlacementCard({ checks }: { checks: readonly Check[] }): ReactNode {
  if (!checks.some(({ steps }) => steps)) return null;
  return (
    <Card id="placement" title="Where each step ran">
      <div className={styles.variants}>
        {checks.map(
          ({ label, steps }, index) =>
            steps && <Placement key={index} label={label} steps={steps} />,
        )}
      </div>
    </Card>
  );
}
