import type { ReactNode } from "react";
import { toTsv } from "../../../document/delimited";
import type { Section } from "../../../document/model";
import type { Answer } from "../../../domains/training/answer";
import { Toolbar } from "../../kit/Toolbar";
import { download } from "../../kit/download";
import { SectionView } from "../../kit/SectionView";
import { Curve, type Axis } from "./Curve";
import styles from "./panel.module.css";

interface Props {
  answer: Answer;
  section: Section;
  axis: Axis;
  heldOutName: string;
}

function curvesTsv(answer: Answer): string {
  const rows = (["train", "heldOut"] as const).flatMap((set) =>
    answer[set].map(({ step, seconds, loss, accuracy }) => [set, step, seconds, loss, accuracy]),
  );
  return toTsv([["set", "step", "seconds", "loss", "accuracy"], ...rows]);
}

export function TrainingCard({ section, ...curve }: Props): ReactNode {
  const save = (): void =>
    download("whyslow-training.tsv", curvesTsv(curve.answer), "text/tab-separated-values");
  const controls = (
    <button type="button" onClick={save}>
      Download TSV
    </button>
  );
  return (
    <>
      <Toolbar>{controls}</Toolbar>
      <div className={styles.curves}>
        <Curve {...curve} measure="loss" />
        <Curve {...curve} measure="accuracy" />
      </div>
      <SectionView section={section} />
    </>
  );
}
