import { useCallback, useEffect, useRef, useState } from "react";
import type { FileRef } from "../../../io/source";
import { errorMessage } from "../../../report/input-error";
import type { PanelProps } from "../../../widgets/panel";
import type { Row } from "../explorer";
import type { Tasks } from "../tasks";

export interface Shown {
  first: number;
  length: number;
  rows: Row[];
}

interface Rows {
  shown: Shown | null;
  problem: string;
  /** Shows the rows from `first`, after opening or closing the row `toggled`. */
  show(first: number, toggled?: number): void;
}

/** Rows of the file's tree, from a worker. While one request is out, only the latest scroll is kept. */
export function useRows(
  file: FileRef,
  startWorker: PanelProps["startWorker"],
  count: number,
): Rows {
  const [shown, setShown] = useState<Shown | null>(null);
  const [problem, setProblem] = useState("");
  const request = useRef<Rows["show"]>(() => {});

  useEffect(() => {
    const worker = startWorker<Tasks>();
    let queue: Promise<unknown> = worker.call(0, "opening", "open", file);
    let latest = 0;
    let isClosed = false;
    request.current = (first, toggled) => {
      const ticket = ++latest;
      queue = queue
        .then(async () => {
          if (ticket !== latest && toggled === undefined) return;
          setShown({ first, ...(await worker.call(0, "listing", "rows", first, count, toggled)) });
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
    show: useCallback((first, toggled) => request.current(first, toggled), []),
  };
}
