import type { ReactNode } from "react";
import { countsOf } from "../../../analysis/placement";
import { countsTable } from "../../../document/tables/gpu";
import { DataTable } from "../../kit/DataTable";
import { Notes } from "../../kit/SectionView";
import type { ResultsProps } from "../props";

const NOTE =
  "Busy is the share of the run in which a kernel was on the device, by its own timestamps. Shaders are compiled before any timing.";

export function GpuPanel({ results, chosen }: ResultsProps): ReactNode {
  const counted = results.variants.filter(countsOf);
  const lit = chosen?.view === "gpu";
  return (
    <>
      <DataTable
        table={countsTable(results)}
        isLit={(row) => lit && counted[row].id === chosen.variant}
      />
      <Notes notes={[NOTE]} />
    </>
  );
}
