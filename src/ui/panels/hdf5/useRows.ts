import { useCallback, useEffect, useRef, useState } from "react";
import type { Rows, Tasks } from "../../../domains/hdf5/tasks";
import type { Pool } from "../../../engine/pool";
import type { FileRef } from "../../../io/source";
import { errorMessage } from "../../../report/input-error";

type Shown = Rows & { first: number };

interface View {
  shown: Shown | null;
  problem: string;
  /** While a wide group is being listed: how many structures have been read. */
  read: number | null;
  /** Shows the rows from `first`, after opening or closing the row `toggled`. */
  show(first: number, toggled?: number): void;
}

/** Rows of the file's tree, from a worker. While one request is out, only the latest scroll is kept. */
export function useRows(file: FileRef, startWorker: () => Pool<Tasks>, count: number): View {
  const [shown, setShown] = useState<Shown | null>(null);
  const [problem, setProblem] = useState("");
  const [read, setRead] = useState<number | null>(null);
  const request = useRef<View["show"]>(() => {});

  useEffect(() => {
    const worker = startWorker();
    let queue: Promise<unknown> = worker.call(0, "opening", "open", file);
    let latest = 0;
    let isClosed = false;
    request.current = (first, toggled) => {
      const ticket = ++latest;
      queue = queue
        .then(async () => {
          if (ticket !== latest && toggled === undefined) return;
          let rows = await worker.call(0, "listing", "rows", first, count, toggled);
          for (; typeof rows === "number"; rows = await worker.call(0, "listing", "continueRows")) {
            setRead(rows);
          }
          setRead(null);
          setShown({ first, ...rows });
          setProblem("");
        })
        .catch((error: unknown) => isClosed || setProblem(errorMessage(error)));
    };
    request.current(0);
    return () => {
      isClosed = true;
      worker.close();
    };
  }, [file, startWorker, count]);

  return {
    shown,
    problem,
    read,
    show: useCallback((first, toggled) => request.current(first, toggled), []),
  };
}
