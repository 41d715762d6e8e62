/** The last Reports, whole, in this browser's own storage. */
import { verdictOf } from "../../analysis/verdict";
import type { Report } from "../../report/schema";
import { Store } from "../kit/store";

const MOST_KEPT = 30;
const TABLE = "reports";

export interface Recent {
  /** Sorts by the time of the run. */
  key: string;
  study: string;
  label?: string;
  headline: string;
  json: Blob;
}

/** Newest first. */
export const recents = new Store<{ list: Recent[] }>({ list: [] });

function outcome<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Makes a change, and lists what is left. Where storage is off or full, nothing is kept. */
async function update(change: (table: IDBObjectStore) => void = () => {}): Promise<void> {
  try {
    const opening = indexedDB.open("whyslow");
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "key" });
    const database = await outcome(opening);
    const table = database.transaction(TABLE, "readwrite").objectStore(TABLE);
    change(table);
    const list = (await outcome<Recent[]>(table.getAll())).toReversed();
    for (const { key } of list.splice(MOST_KEPT)) table.delete(key);
    database.close();
    recents.replace({ list });
  } catch {
    recents.replace({ list: [] });
  }
}

export function listRecents(): Promise<void> {
  return update();
}

export function remember(report: Report): Promise<void> {
  const { created, study, label } = report;
  const key = `${created} ${study}`;
  const json = new Blob([JSON.stringify(report)]);
  // Never over an earlier copy, which may be the whole of a Report that has now come as a link.
  return update((table) => {
    table.add({ key, study, label, headline: verdictOf(report).headline, json }).onerror = (
      event,
    ) => event.preventDefault();
  });
}

export function forget(keys: readonly string[]): Promise<void> {
  return update((table) => keys.forEach((key) => table.delete(key)));
}
