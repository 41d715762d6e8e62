import { useEffect, useRef, useState, type ReactNode } from "react";
import type { CatalogueFormat } from "../../../domains/hdf5/catalogue";
import type { Tasks } from "../../../domains/hdf5/tasks";
import type { Pool } from "../../../engine/pool";
import type { FileRef } from "../../../io/source";
import { formatPercent } from "../../../report/format";
import { errorMessage } from "../../../report/input-error";
import type { Parts } from "../../../studies/hdf5/study";
import { download } from "../../kit/download";
import type { PanelProps } from "../props";

const FORMATS = ["csv", "json"] as const;
const TYPES = { csv: "text/csv", json: "application/json" };

export function IndexDownload({
  file,
  startWorker,
}: { file: FileRef } & Pick<PanelProps<Parts>, "startWorker">): ReactNode {
  const [fraction, setFraction] = useState<number | null>(null);
  const [problem, setProblem] = useState("");
  const running = useRef<Pool<Tasks> | null>(null);

  function stop(): void {
    running.current?.close();
    running.current = null;
    setFraction(null);
  }
  useEffect(() => stop, []);

  async function save(format: CatalogueFormat): Promise<void> {
    const worker = (running.current = startWorker());
    const next = (): ReturnType<Tasks["continueCatalogue"]> =>
      worker.call(0, "listing", "continueCatalogue");
    setProblem("");
    setFraction(0);
    try {
      await worker.call(0, "listing", "beginCatalogue", file, format);
      const parts: Blob[] = [];
      for (let part = await next(); part; part = await next()) {
        parts.push(new Blob([part.text]));
        setFraction(part.fraction);
      }
      download(`whyslow-index.${format}`, parts, TYPES[format]);
    } catch (error) {
      if (running.current === worker) setProblem(errorMessage(error));
    }
    if (running.current === worker) stop();
  }

  if (fraction !== null) {
    return (
      <>
        <progress value={fraction} aria-label="Listing the datasets" />
        <small>{formatPercent(Math.floor(fraction * 100) / 100)}</small>
        <button type="button" onClick={stop}>
          Stop listing
        </button>
      </>
    );
  }
  return (
    <>
      {problem && <small role="alert">{problem}</small>}
      {FORMATS.map((format) => (
        <button
          key={format}
          type="button"
          aria-label={`Download index as ${format.toUpperCase()}`}
          onClick={() => void save(format)}
        >
          Index as {format.toUpperCase()}
        </button>
      ))}
    </>
  );
}
