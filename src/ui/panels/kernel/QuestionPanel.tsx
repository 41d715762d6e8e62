import { useEffect, useRef, useState, type ReactNode } from "react";
import { describeProgress, throttle, type Progress } from "../../../engine/progress";
import { errorMessage } from "../../../report/input-error";
import type { Parts } from "../../../studies/kernel/study";
import { Card } from "../../kit/Card";
import { Code } from "../../kit/Code";
import type { QuestionProps } from "../props";
import styles from "./panel.module.css";

const PROGRESS_MS = 200;

export function QuestionPanel({ question, present }: QuestionProps<Parts["question"]>): ReactNode {
  const { script } = question.detail;
  const [status, setStatus] = useState("");
  const [error, setError] = useState("");
  const [running, setRunning] = useState(false);
  const stop = useRef<AbortController>(null);

  function end(message: string): void {
    stop.current?.abort();
    setRunning(false);
    setStatus(message);
  }
  useEffect(() => () => stop.current?.abort(), []);

  async function start(): Promise<void> {
    const { signal } = (stop.current = new AbortController());
    const isDue = throttle(PROGRESS_MS);
    const show = (progress: Progress): void => {
      if (!signal.aborted && (isDue() || progress.fraction === 0))
        setStatus(describeProgress(progress));
    };
    setRunning(true);
    setError("");
    try {
      const { runInSandbox } = await import("./sandbox/run-in-sandbox");
      const report = await runInSandbox(question.detail, show, signal);
      if (!signal.aborted) present(report);
    } catch (fault) {
      if (signal.aborted) return;
      end("");
      setError(errorMessage(fault));
    }
  }

  return (
    <Card id="question" title={`Run ${script.name}?`}>
      <p>
        {question.message} It will run in a sandbox, with no network and no access to your files or
        saved Reports.
      </p>
      <div className={styles.controls}>
        <button
          type="button"
          data-primary={running ? undefined : true}
          onClick={() => (running ? end("Cancelled.") : void start())}
        >
          {running ? "Cancel" : "Run this code"}
        </button>
        <span role="status">{status}</span>
      </div>
      {error && (
        <p role="alert" className={styles.error}>
          {error}
        </p>
      )}
      <Code text={script.code} />
    </Card>
  );
}
