import type { Variant } from "../../../report/schema";
import { rootsOf } from "../../../session/view/flame";
import { useView, useViewSetting } from "../../state/view";
import type { ResultsProps } from "../props";

interface Rows {
  isLit(row: number): boolean;
  titleOf(row: number): string;
  onPick?(row: number): void;
}

/** For a table with a variant a row, in the panel `id`: a click shows that variant's flame graph. */
export function useVariantRows(
  id: string,
  variants: readonly Variant[],
  { source, chosen, reveal }: ResultsProps,
): Rows {
  const [inFlame] = useViewSetting("variant");
  const drawn = new Set(rootsOf(source).map(({ name }) => name));
  function onPick(row: number): void {
    const { label } = variants[row];
    if (!drawn.has(label)) return;
    useView.setState({ variant: label, before: "", range: "", part: "", select: "" });
    reveal("flame");
  }
  return {
    isLit: (row) =>
      chosen?.view === id ? variants[row].id === chosen.variant : variants[row].label === inFlame,
    titleOf: (row) => variants[row].description,
    onPick: variants.some(({ label }) => drawn.has(label)) ? onPick : undefined,
  };
}
