import type { ReactNode } from "react";
import { countsOf } from "../../../analysis/placement";
import { countsTable } from "../../../document/tables/gpu";
import { DataTable } from "../../kit/DataTable";
import { Notes } from "../../kit/SectionView";
import type { ResultsProps } from "../props";
import { useVariantRows } from "../variants/useVariantRows";

const NOTE =
  "Busy is the share of the run in which a kernel was on the device, where its own timestamps can be trusted. Shaders are compiled before any timing.";

export function GpuPanel(props: ResultsProps): ReactNode {
  const { results } = props;
  const rows = useVariantRows("gpu", results.variants.filter(countsOf), props);
  return (
    <>
      <DataTable table={countsTable(results)} {...rows} />
      <Notes notes={[NOTE]} />
    </>
  );
}
