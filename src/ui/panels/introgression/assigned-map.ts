import { formatPopulationMap, type PopulationMap } from "../../../domains/genetics/populations/map";
import type { FileRef } from "../../../io/source";

export const ROLE_NAMES = ["P1", "P2", "P3", "Outgroup"];

/** What the user assigned, as the file that they might have dropped. */
export function assignedMap(map: PopulationMap): FileRef {
  const bytes = new TextEncoder().encode(formatPopulationMap(map));
  return { name: "populations as assigned", size: bytes.length, bytes };
}
