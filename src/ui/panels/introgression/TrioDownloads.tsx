import { useEffect, useRef, useState, type ReactNode } from "react";
import type { Answer, Trio } from "../../../domains/genetics/answer";
import { answerTsv, dsuiteTsv, membersOf } from "../../../domains/genetics/present";
import { formatPercent } from "../../../report/format";
import { errorMessage } from "../../../report/input-error";
import { derivedOf } from "../../../studies/introgression/held";
import { download } from "../../kit/download";
import { DownloadButton } from "../../kit/DownloadButton";
import { Menu } from "../../kit/Menu";
import { useTrios } from "./Provider";

const NAME = "whyslow-statistics.tsv";
const EVERY = "TSV with every statistic";

export function ChosenTrioDownload(): ReactNode {
  const { explored, isPending } = useTrios();
  const { trio, derived } = explored;
  return (
    <button
      type="button"
      aria-label="Download TSV"
      disabled={isPending}
      onClick={() => save(answerTsv({ trios: [trio], derived }))}
    >
      TSV
    </button>
  );
}

function save(tsv: string): void {
  download(NAME, tsv, "text/tab-separated-values");
}

/** The run summed every trio for one derived allele only. For the other, they are summed here. */
function WithOtherDerived(): ReactNode {
  const { rows, explored, explore } = useTrios();
  const [progress, setProgress] = useState("");
  const [problem, setProblem] = useState("");
  const isGone = useRef(false);
  useEffect(() => {
    isGone.current = false;
    return () => void (isGone.current = true);
  }, []);

  async function sumAgain(): Promise<void> {
    const { derived } = explored;
    const trios: Trio[] = [];
    for (const row of rows) {
      if (!explore || isGone.current) return;
      setProgress(formatPercent(trios.length / rows.length));
      trios.push(await explore({ trio: membersOf(row), derived }));
    }
    save(answerTsv({ trios, derived }));
  }
  function start(): void {
    setProblem("");
    void sumAgain()
      .catch((error: unknown) => setProblem(errorMessage(error)))
      .finally(() => setProgress(""));
  }
  return (
    <>
      <button type="button" disabled={!explore || progress !== ""} onClick={start}>
        {EVERY} {progress || (!explore && "(for this derived allele, needs the file)")}
      </button>
      {problem && <p role="alert">{problem}</p>}
    </>
  );
}

/** The table's rows, as they are filtered and sorted. */
export function TableDownloads({ answer }: { answer: Answer }): ReactNode {
  const { rows, explored } = useTrios();
  const { derived } = explored;
  return (
    rows.length > 0 && (
      <Menu label="TSV">
        <DownloadButton name="whyslow-trios.tsv" text={() => dsuiteTsv(rows)}>
          TSV with Dsuite's columns
        </DownloadButton>
        {derived === derivedOf(answer) ? (
          <DownloadButton name={NAME} text={() => answerTsv({ trios: rows, derived })}>
            {EVERY}
          </DownloadButton>
        ) : (
          <WithOtherDerived />
        )}
      </Menu>
    )
  );
}
