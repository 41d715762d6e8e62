/** Every saved Report and every link passes through here, before it is checked. */
import { fileError } from "./input-error";
import { FORMAT } from "./schema";

/** A Report of some earlier format, as plain JSON that nothing has checked. */
type Stored = Record<string, unknown>;

/** Changes a Report's shape to the next format's. It never changes what was measured or found. */
type Upgrade = (stored: Stored) => Stored;

/** By the format that each starts from. Raising `FORMAT` adds one, and none is ever removed. */
const UPGRADES: Record<number, Upgrade> = {};

export function checkNotNewer(format: number, source: string, newest: number = FORMAT): void {
  if (format <= newest) return;
  const cause = `it was made by a newer whyslow (format ${format}; this one reads up to ${newest}). Update whyslow to open it.`;
  throw fileError(source, null, cause);
}

/** Brings a Report to the `newest` format, one step at a time. `source` names it in messages. */
export function upgrade(
  stored: Stored & { format: number },
  source: string,
  { newest, upgrades }: { newest: number; upgrades: typeof UPGRADES } = {
    newest: FORMAT,
    upgrades: UPGRADES,
  },
): Stored {
  checkNotNewer(stored.format, source, newest);
  let report: Stored = stored;
  for (let format = stored.format; format < newest; format++) {
    try {
      report = { ...upgrades[format](report), format: format + 1 };
    } catch {
      throw fileError(source, null, `the Report is damaged: it is not one of format ${format}.`);
    }
  }
  return report;
}
