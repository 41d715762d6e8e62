import { useState, type ReactNode } from "react";
import type { MissingInput, MissingPopulations } from "../../../domains/genetics/analyse";
import { groupByPrefix } from "../../../domains/genetics/populations";
import { Card } from "../../kit/Card";
import { Segmented } from "../../kit/Segmented";
import type { QuestionProps } from "../props";
import { AssignSamples } from "./AssignSamples";
import { ChooseGroups } from "./ChooseGroups";
import styles from "./panel.module.css";

type Way = "groups" | "samples";

function AskPopulations({ question, rerun }: QuestionProps<MissingPopulations>): ReactNode {
  const { samples, populations } = question.detail;
  const fromMap = populations.length >= 4;
  const groups = fromMap ? populations : groupByPrefix(samples);
  const [way, setWay] = useState<Way>("groups");
  const canGroup = groups.length >= 4;

  if (samples.length < 4) {
    return (
      <Card id="question" title="Too few samples for four populations">
        <p>{question.message}</p>
      </Card>
    );
  }
  const options = {
    groups: fromMap ? "From the map" : "By the start of their names",
    samples: "Sample by sample",
  };
  return (
    <Card
      id="question"
      title="Which samples are in which population?"
      controls={
        canGroup && (
          <Segmented<Way> label="How to assign" options={options} value={way} onChange={setWay} />
        )
      }
    >
      <p>{question.message}</p>
      <p className={styles.help}>
        The test is for gene flow between P3 and one of the sister populations P1 and P2. Assign
        them here, or drop a population map: a sample and its population on each line.
      </p>
      {canGroup && way === "groups" ? (
        <ChooseGroups samples={samples} groups={groups} fromMap={fromMap} rerun={rerun} />
      ) : (
        <AssignSamples samples={samples} rerun={rerun} />
      )}
    </Card>
  );
}

export function QuestionPanel(props: QuestionProps<MissingInput>): ReactNode {
  const { message, detail } = props.question;
  if (detail.asks === "populations")
    return <AskPopulations {...props} question={{ message, detail }} />;
  if (detail.asks === "files") {
    const title = message.includes("needs a genotype file")
      ? "Now add the genotypes"
      : "Now add the rest";
    return (
      <Card id="question" title={title}>
        <p>{message}</p>
      </Card>
    );
  }
  return (
    <Card id="question" title={detail.title}>
      <p>{message}</p>
      <div className={styles.options}>
        {detail.options.map(([value, label]) => (
          <button
            key={value}
            type="button"
            onClick={() => props.rerun({ settings: { [detail.name]: value } })}
          >
            {label}
          </button>
        ))}
      </div>
    </Card>
  );
}
