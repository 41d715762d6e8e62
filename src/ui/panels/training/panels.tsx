import type { ReactNode } from "react";
import { toTsv } from "../../../document/delimited";
import type { Answer } from "../../../domains/training/answer";
import type { RunParts } from "../../../engine/events";
import { DownloadButton } from "../../kit/DownloadButton";
import { Toolbar } from "../../kit/Toolbar";
import { AnswerView } from "../answer-panel";
import { BENCHMARK_PANELS, type PanelProps, type StudyPanel } from "../props";
import { Curve, type Axis } from "./Curve";
import styles from "./panel.module.css";

export const EXPECTED = [...BENCHMARK_PANELS, "scaling", "phases"];

function curvesTsv(answer: Answer): string {
  const rows = (["train", "heldOut"] as const).flatMap((set) =>
    answer[set].map(({ step, seconds, loss, accuracy }) => [set, step, seconds, loss, accuracy]),
  );
  return toTsv([["set", "step", "seconds", "loss", "accuracy"], ...rows]);
}

/** The curves, and where their time went. */
export function trainingPanels<Parts extends RunParts & { answer: Answer }>(
  heldOutName: string,
  axisOf: (props: PanelProps<Parts>) => Axis,
): StudyPanel<Parts>[] {
  function Curves(props: PanelProps<Parts>): ReactNode {
    const curve = { answer: props.answer, axis: axisOf(props), heldOutName };
    return (
      <div className={styles.curves}>
        <Toolbar>
          <DownloadButton name="whyslow-training.tsv" text={() => curvesTsv(props.answer)}>
            Download TSV
          </DownloadButton>
        </Toolbar>
        <Curve {...curve} measure="loss" />
        <Curve {...curve} measure="accuracy" />
      </div>
    );
  }
  return [
    { id: "phases", title: "Training time", region: "main", Content: AnswerView },
    { id: "answer", title: "The training", region: "right", fills: true, Content: Curves },
  ];
}
