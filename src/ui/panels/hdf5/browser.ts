import { createContext } from "react";
import type { DatasetFacts } from "../../../domains/hdf5/answer";
import type { Selection } from "../../../domains/hdf5/selection";
import type { Rows, Tasks } from "../../../domains/hdf5/tasks";
import type { Pool } from "../../../engine/pool";
import type { FileRef } from "../../../io/source";

/** A run ends the tree's worker. The next one opens the same groups again. */
const openGroups = new WeakMap<FileRef, string[]>();

/** The tree of an open file, in a worker that starts with the first request and takes them in turn. */
export class Browser {
  private worker?: { pool: Pool<Tasks>; opened: Promise<unknown> };
  private queue: Promise<unknown> = Promise.resolve();
  private latest = 0;
  private answered = 0;

  constructor(
    private readonly file: FileRef,
    private readonly startWorker: () => Pool<Tasks>,
  ) {}

  private ask<T>(work: (pool: Pool<Tasks>) => Promise<T>): Promise<T> {
    if (!this.worker) {
      const pool = this.startWorker();
      this.worker = { pool, opened: pool.call(0, "opening", "open", this.file) };
    }
    const { pool, opened } = this.worker;
    const result = this.queue.then(() => opened).then(() => work(pool));
    this.queue = result.catch(() => {});
    return result;
  }

  /** Null for a mere scroll that a later request has overtaken. `onWait` hears how many entries have been read. */
  rows(
    request: Parameters<Tasks["rows"]>[0],
    onWait: (read: number) => void,
  ): Promise<Rows | null> {
    const ticket = ++this.latest;
    return this.ask(async (pool) => {
      if (ticket !== this.latest && request.toggled === undefined) return null;
      const open = openGroups.get(this.file);
      let rows = await pool.call(0, "listing", "rows", { ...request, open });
      for (; typeof rows === "number"; rows = await pool.call(0, "listing", "continueRows"))
        onWait(rows);
      openGroups.set(this.file, rows.open);
      return rows;
    }).finally(() => (this.answered = ticket));
  }

  get isFindingRows(): boolean {
    return this.answered < this.latest;
  }

  describe(row: number): Promise<DatasetFacts | null> {
    return this.ask((pool) => pool.call(0, "describing", "describeRow", row));
  }

  /** The path of what a selection names. It is refused as a run would refuse it. */
  async find(selection: Selection, chosen: string): Promise<string> {
    const found = await this.ask((pool) =>
      pool.call(0, "finding", "findSelected", selection, chosen),
    );
    return "sparse" in found ? found.sparse.path : found.dataset.path;
  }

  close(): void {
    this.worker?.pool.close();
    this.worker = undefined;
  }
}

/** There is none without the file, nor during a run, whose timings it would disturb. */
export const BrowserContext = createContext<Browser | undefined>(undefined);
