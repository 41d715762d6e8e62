import type { ReactNode } from "react";
import { countsTable } from "../../report/gpu-tables";
import { countsOf } from "../../report/placement";
import { Card } from "../../widgets/Card";
import { DataTable } from "../../widgets/DataTable";
import { Notes } from "../../widgets/SectionView";
import type { CardProps } from "../report/card-props";

const NOTE =
  "Busy is the share of the run in which a kernel was on the device, by its own timestamps. Shaders are compiled before any timing.";

export default function GpuCard({ report, chosen }: CardProps): ReactNode {
  const counted = report.variants.filter(countsOf);
  if (counted.length === 0) return null;
  const lit = chosen?.view === "gpu";
  return (
    <Card id="gpu" title="What the GPU was asked to do" lit={lit}>
      <DataTable
        table={countsTable(report)}
        isLit={(row) => lit && counted[row].id === chosen.variant}
      />
      <Notes notes={[NOTE]} />
    </Card>
  );
}
