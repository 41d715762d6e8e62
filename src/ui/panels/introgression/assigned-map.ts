import {
  DEFAULT_OUTGROUP,
  DEFAULT_TRIO,
  formatPopulationMap,
  type PopulationMap,
} from "../../../domains/genetics/populations";
import type { FileRef } from "../../../io/source";

export const ROLE_NAMES = [...DEFAULT_TRIO, DEFAULT_OUTGROUP];

/** What the user assigned, as the file that they might have dropped. */
export function assignedMap(map: PopulationMap): FileRef {
  const bytes = new TextEncoder().encode(formatPopulationMap(map));
  return { name: "populations as assigned", size: bytes.length, bytes };
}
