import type { ReactNode } from "react";
import { countsOf } from "../../../analysis/placement";
import { countsTable } from "../../../document/tables/gpu";
import { Card } from "../../kit/Card";
import { DataTable } from "../../kit/DataTable";
import { Notes } from "../../kit/SectionView";
import type { CardProps } from "../props";

const NOTE =
  "Busy is the share of the run in which a kernel was on the device, by its own timestamps. Shaders are compiled before any timing.";

export function GpuCard({ results, chosen }: CardProps): ReactNode {
  const counted = results.variants.filter(countsOf);
  if (counted.length === 0) return null;
  const lit = chosen?.view === "gpu";
  return (
    <Card id="gpu" title="What the GPU was asked to do" lit={lit}>
      <DataTable
        table={countsTable(results)}
        isLit={(row) => lit && counted[row].id === chosen.variant}
      />
      <Notes notes={[NOTE]} />
    </Card>
  );
}
