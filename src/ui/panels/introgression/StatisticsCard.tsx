import type { ReactNode } from "react";
import type { Derived } from "../../../domains/genetics/answer";
import { DEFAULT_TRIO } from "../../../domains/genetics/populations";
import {
  answerSection,
  answerTsv,
  differencesOf,
  membersOf,
} from "../../../domains/genetics/present";
import { formatSetting } from "../../../session/settings";
import { Card } from "../../kit/Card";
import { SectionView } from "../../kit/SectionView";
import { Segmented } from "../../kit/Segmented";
import type { CardProps } from "./card-props";
import { DownloadButton } from "../../kit/DownloadButton";
import styles from "./panel.module.css";

function TrioPicker({ choice, shown, counts }: CardProps): ReactNode {
  const { trio, setTrio } = choice;
  const names = counts?.names.filter((name) => name !== shown.trio.outgroup).toSorted();
  /** A population that is in the trio already changes places. */
  const put = (role: number, name: string): void =>
    setTrio(trio.map((each, at) => (at === role ? name : each === name ? trio[role] : each)));
  return (
    names &&
    DEFAULT_TRIO.map((label, role) => (
      <label key={label}>
        <span>{label}</span>
        <select
          aria-label={label}
          value={trio[role]}
          onChange={({ target }) => put(role, target.value)}
        >
          {names.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
    ))
  );
}

export function StatisticsCard(props: CardProps): ReactNode {
  const { answer, choice, shown, counts, rerun } = props;
  const { trio, derived } = shown;
  const members = membersOf(trio);
  const controls = (
    <DownloadButton
      name="whyslow-statistics.tsv"
      text={() => answerTsv({ trios: [trio], derived })}
    >
      Download TSV
    </DownloadButton>
  );
  return (
    <Card id="answer" title="The statistics" controls={controls}>
      {(counts || choice.canSwitchDerived) && (
        <div className={styles.fields}>
          <TrioPicker {...props} />
          {choice.canSwitchDerived && (
            <div>
              <span>Derived allele</span>
              <Segmented<Derived>
                label="Derived allele"
                options={{ outgroup: "By the outgroup", "as-given": "As given" }}
                value={choice.derived}
                onChange={choice.setDerived}
              />
            </div>
          )}
          {counts && !differencesOf(answer, members) && (
            <button
              type="button"
              onClick={() => rerun({ settings: { trio: formatSetting(members) } })}
            >
              Read the file again for RNDmin
            </button>
          )}
        </div>
      )}
      <div className={styles.result} aria-busy={shown.isPending}>
        <SectionView section={answerSection({ ...answer, derived }, trio)} />
      </div>
    </Card>
  );
}
