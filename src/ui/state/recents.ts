/** The last Reports, whole, in this browser's own storage. */
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import { create } from "zustand";
import type { Report } from "../../report/schema";
import { fileNamesOf } from "../../session/origin";

const MOST_KEPT = 30;

export interface Recent {
  /** Sorts by the time of the run. */
  key: string;
  study: string;
  label?: string;
  headline: string;
  /** The first release did not store these. */
  files?: string[];
  json: Blob;
}

interface Stored extends DBSchema {
  reports: { key: string; value: Recent };
}

interface Recents {
  /** Newest first. */
  list: Recent[];
  /** Gone from storage, and held until the page is closed so that they can be put back. */
  deleted: Recent[];
}

export const useRecents = create<Recents>(() => ({ list: [], deleted: [] }));

async function withFileNames(recent: Recent): Promise<Recent> {
  try {
    return { ...recent, files: fileNamesOf(JSON.parse(await recent.json.text())) };
  } catch {
    // Opening it will say what is wrong.
    return { ...recent, files: [] };
  }
}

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

/** Entries without file names get them, once. */
export function listRecents(): Promise<void> {
  return update(async (database) => {
    for (const recent of await database.getAll("reports"))
      if (!recent.files) await database.put("reports", await withFileNames(recent)).catch(() => {});
  });
}

export function keyOf({ created, study }: Report): string {
  return `${created} ${study}`;
}

/** `add` never replaces a stored copy, which may hold more than the link that was just opened. */
function add(recents: readonly Recent[]): Promise<void> {
  return update((database) =>
    Promise.allSettled(recents.map((recent) => database.add("reports", recent))),
  );
}

export function remember(report: Report, headline: string): Promise<void> {
  const { study, label } = report;
  const json = new Blob([JSON.stringify(report)]);
  return add([{ key: keyOf(report), study, label, headline, files: fileNamesOf(report), json }]);
}

export async function reportOf({ json }: Recent): Promise<Report> {
  const { openSavedReport } = await import("../../session/open-report");
  return openSavedReport(await json.text(), "A recent Report");
}

export function forget(recents: readonly Recent[]): Promise<void> {
  return update(async (database) => {
    for (const recent of recents) {
      // A stored Blob may not outlast its entry.
      const json = new Blob([await recent.json.arrayBuffer().catch(() => "")]);
      await database.delete("reports", recent.key);
      useRecents.setState(({ deleted }) => ({ deleted: [...deleted, { ...recent, json }] }));
    }
  });
}

export async function undoForget(): Promise<void> {
  await add(useRecents.getState().deleted);
  useRecents.setState({ deleted: [] });
}
