import type { ReactNode } from "react";
import { largest } from "../../../analysis/statistics";
import { Toolbar } from "../../kit/Toolbar";
import { useViewSetting } from "../../state/view";
import { ScalingChart } from "../scaling/ScalingPanel";
import type { ComparisonProps } from "./props";

/** One thing's scaling curves, a side each. */
export function OverlayPanel({ overlays }: ComparisonProps): ReactNode {
  const [chosen, choose] = useViewSetting("overlay");
  const { id: shown, curves } = overlays.find(({ id }) => id === chosen) ?? overlays[0];
  return (
    <>
      {overlays.length > 1 && (
        <Toolbar>
          <select aria-label="Curve" value={shown} onChange={({ target }) => choose(target.value)}>
            {overlays.map(({ id, title }) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </select>
        </Toolbar>
      )}
      <ScalingChart curves={curves} cores={largest(curves.map(({ cores }) => cores))} />
    </>
  );
}
