import { useMemo, type ReactNode } from "react";
import { overlaidCurves } from "../../../analysis/compare/compare";
import { largest } from "../../../analysis/statistics";
import type { Report } from "../../../report/schema";
import { Toolbar } from "../../kit/Toolbar";
import { useViewChoice } from "../../state/view";
import { ScalingChart } from "../scaling/ScalingPanel";

export function OverlayCard({ reports, sides }: { reports: Report[]; sides: string[] }): ReactNode {
  const overlays = useMemo(() => overlaidCurves(reports, sides), [reports, sides]);
  const [chosen, choose] = useViewChoice("curve", Object.keys(overlays));
  if (overlays.length === 0) return null;
  const { curves } = overlays[Number(chosen)];
  const controls = overlays.length > 1 && (
    <select aria-label="Variant" value={chosen} onChange={({ target }) => choose(target.value)}>
      {overlays.map(({ title }, index) => (
        <option key={index} value={index}>
          {title}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <Toolbar>{controls}</Toolbar>
      <ScalingChart curves={curves} cores={largest(curves.map(({ cores }) => cores))} />
    </>
  );
}
