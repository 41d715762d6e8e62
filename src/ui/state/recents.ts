/** The last Reports, whole, in this browser's own storage. */
import type { Report } from "../../report/schema";
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import { create } from "zustand";

const MOST_KEPT = 30;

export interface Recent {
  /** Sorts by the time of the run. */
  key: string;
  study: string;
  label?: string;
  headline: string;
  json: Blob;
}

interface Stored extends DBSchema {
  reports: { key: string; value: Recent };
}

/** Newest first. */
export const useRecents = create<{ list: Recent[] }>(() => ({ list: [] }));

/** Makes a change, and lists what is left. Where storage is off or full, nothing is kept. */
async function update(
  change?: (database: IDBPDatabase<Stored>) => Promise<unknown>,
): Promise<void> {
  try {
    const database = await openDB<Stored>("whyslow", 1, {
      upgrade: (fresh) => fresh.createObjectStore("reports", { keyPath: "key" }),
    });
    await change?.(database);
    const list = (await database.getAll("reports")).toReversed();
    for (const { key } of list.splice(MOST_KEPT)) await database.delete("reports", key);
    database.close();
    useRecents.setState({ list });
  } catch {
    useRecents.setState({ list: [] });
  }
}

export function listRecents(): Promise<void> {
  return update();
}

export function remember(report: Report, headline: string): Promise<void> {
  const { created, study, label } = report;
  const json = new Blob([JSON.stringify(report)]);
  const recent = { key: `${created} ${study}`, study, label, headline, json };
  // `add` refuses to replace an earlier copy, which may be the whole of what has now come as a link.
  return update((database) => Promise.allSettled([database.add("reports", recent)]));
}

export function forget(keys: readonly string[]): Promise<void> {
  return update((database) => Promise.all(keys.map((key) => database.delete("reports", key))));
}
