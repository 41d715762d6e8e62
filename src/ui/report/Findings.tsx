import { use, type ReactNode } from "react";
import { partsOfFix } from "../../findings/fix";
import type { Finding } from "../../report/schema";
import { isStudy, STUDIES } from "../../studies/registry";
import { Card } from "../../widgets/Card";
import { Code } from "../../widgets/Code";
import { view } from "../../widgets/view";
import { HostContext } from "./host";
import styles from "./report.module.css";

function choose(finding: Finding | null, index: number): void {
  view.update({ finding: finding ? String(index) : "", search: finding?.frame ?? "" });
  if (finding?.frame) view.update({ flame: "", zoom: "", frame: "" });
  if (finding?.view) document.getElementById(finding.view)?.scrollIntoView({ block: "nearest" });
}

function Fix({ text }: { text: string }): ReactNode {
  return (
    <details>
      <summary>The fix</summary>
      {partsOfFix(text).map((part, index) =>
        part.kind === "code" ? (
          <Code key={index} text={part.text} />
        ) : (
          <p key={index}>{part.text}</p>
        ),
      )}
    </details>
  );
}

function Demonstration({ study }: { study: string }): ReactNode {
  const { openSample } = use(HostContext);
  if (!openSample || !isStudy(study) || STUDIES[study].samples.length === 0) return null;
  return (
    <button type="button" onClick={() => openSample(study)}>
      See such a fix measured: {STUDIES[study].title}
    </button>
  );
}

export function Findings({
  findings,
  chosen,
}: {
  findings: readonly Finding[];
  chosen?: Finding;
}): ReactNode {
  return (
    <Card id="findings" title="Findings">
      <ol className={styles.findings}>
        {findings.map((finding, index) => (
          <li
            key={`${index} ${finding.rule}`}
            data-rule={finding.rule}
            data-chosen={finding === chosen}
          >
            <span className={styles.severity} data-severity={finding.severity}>
              {finding.severity}
            </span>
            <div>
              <h3>
                {finding.view ? (
                  <button
                    type="button"
                    aria-pressed={finding === chosen}
                    onClick={() => choose(finding === chosen ? null : finding, index)}
                  >
                    {finding.title} <small>Show the evidence</small>
                  </button>
                ) : (
                  finding.title
                )}
              </h3>
              <p>{finding.evidence}</p>
              {finding.fix && <Fix text={finding.fix} />}
              {finding.study && <Demonstration study={finding.study} />}
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
