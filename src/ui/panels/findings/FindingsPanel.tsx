import { use, type ReactNode } from "react";
import { partsOfFix } from "../../../findings/fix";
import type { About, Finding } from "../../../report/schema";
import { evidenceOf } from "../../../session/links/finding-text";
import { omissionsOf } from "../../../session/links/omissions";
import { factsOf, namesOf } from "../../../session/report-document";
import { namesOfFindings, viewOfEvidence } from "../../../session/view/findings";
import { isStudy, STUDIES } from "../../../studies/table";
import { Code } from "../../kit/Code";
import { withInlineCode } from "../../kit/inline-code";
import { useView } from "../../state/view";
import { HostContext } from "../host";
import type { FindingParts, ResultsProps } from "../props";
import styles from "./findings.module.css";

const HEADINGS: Record<About, string> = {
  yours: "About your own work",
  demonstration: "Demonstration, not a diagnosis",
};

function SeeMeasured({ study }: { study: string }): ReactNode {
  const { openSample } = use(HostContext);
  if (!openSample || !isStudy(study) || STUDIES[study].samples.length === 0) return null;
  return (
    <button type="button" onClick={() => openSample(study)}>
      See such a fix measured: {STUDIES[study].title}
    </button>
  );
}

function Item({
  finding,
  parts,
  isOpen,
  onChoose,
}: {
  finding: Finding;
  parts?: FindingParts;
  isOpen: boolean;
  onChoose(): void;
}): ReactNode {
  const { rule, severity, title, fix, study } = finding;
  return (
    <li data-rule={rule} data-open={isOpen}>
      <h3>
        <button type="button" aria-expanded={isOpen} onClick={onChoose}>
          <span>{withInlineCode(title)}</span>{" "}
          <small data-severity={severity}>
            {severity}
            {parts?.gain && <span> {parts.gain}</span>}
          </small>
        </button>
      </h3>
      <div hidden={!isOpen}>
        {parts?.before}
        <p>{withInlineCode(evidenceOf(finding))}</p>
        {partsOfFix(fix).map((part, index) =>
          part.kind === "code" ? (
            <Code key={index} text={part.text} />
          ) : (
            <p key={index} className={styles.fix}>
              {withInlineCode(part.text)}
            </p>
          ),
        )}
        {parts?.after}
        {study && <SeeMeasured study={study} />}
      </div>
    </li>
  );
}

export function Remarks({
  heading,
  remarks,
}: {
  heading: string;
  remarks: readonly string[];
}): ReactNode {
  return (
    remarks.length > 0 && (
      <div role="group" aria-label={heading} className={styles.remarks}>
        <p className={styles.heading}>{heading}</p>
        {remarks.map((remark) => (
          <p key={remark}>{remark}</p>
        ))}
      </div>
    )
  );
}

function Omissions({ source }: Pick<ResultsProps, "source">): ReactNode {
  return <Remarks heading="Not in this link" remarks={omissionsOf(source, useView())} />;
}

export function FindingsPanel({
  results,
  source,
  chosen,
  reveal,
  partsOf,
}: ResultsProps): ReactNode {
  const { study } = source;
  const names = namesOfFindings(results.findings);
  const groups = (["yours", "demonstration"] as const)
    .map((about) => ({
      about,
      findings: results.findings.filter((finding) => study.aboutOf(finding, results) === about),
    }))
    .filter(({ findings }) => findings.length > 0);
  // Before any choice, the finding behind the verdict is open.
  const leading = groups.find(({ about }) => about === study.verdictOf(results).about)?.findings[0];
  const isClosed = useView(({ finding }) => finding === "none");
  const open = chosen ?? (isClosed ? undefined : leading);

  function choose(finding: Finding): void {
    if (finding === chosen) return useView.setState({ finding: "none", select: "" });
    useView.setState({
      ...viewOfEvidence(source, finding),
      finding: names[results.findings.indexOf(finding)],
      dataset: "",
      read: "",
    });
    if (finding.view) reveal(finding.view);
  }

  const facts = [...namesOf(results), ...factsOf(results, study), results.created.slice(0, 10)];
  return (
    <div className={styles.findings} tabIndex={0} role="group" aria-label="Findings and caveats">
      <Omissions source={source} />
      {groups.map(({ about, findings }) => (
        <div key={about} role="group" aria-label={HEADINGS[about]} data-about={about}>
          <p className={styles.heading}>{HEADINGS[about]}</p>
          <ol>
            {findings.map((finding) => (
              <Item
                key={names[results.findings.indexOf(finding)]}
                finding={finding}
                parts={partsOf(finding)}
                isOpen={finding === open}
                onChoose={() => choose(finding)}
              />
            ))}
          </ol>
        </div>
      ))}
      <Remarks heading="Caveats" remarks={results.caveats} />
      <Remarks heading="What ran" remarks={[study.scopeOf(results), facts.join(" · ")]} />
    </div>
  );
}
