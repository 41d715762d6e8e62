import { use, type ReactNode } from "react";
import { layOut } from "../../../analysis/call-tree";
import { busyTime } from "../../../analysis/timeline";
import { partsOfFix } from "../../../findings/fix";
import type { Finding, Results } from "../../../report/schema";
import { evidenceOf } from "../../../session/links/finding-text";
import { isStudy, STUDIES } from "../../../studies/table";
import { Card } from "../../kit/Card";
import { Code } from "../../kit/Code";
import { formatRange, rangeOf } from "../../kit/range";
import { useView } from "../../state/view";
import { HostContext } from "../host";
import styles from "../panels.module.css";

/** The part of the merged flame graph that a variant takes up, or else the whole. */
function zoomTo(id: string | undefined, { variants, tree, frames }: Results): string {
  const label = variants.find((variant) => variant.id === id)?.label;
  const row = tree.frame.findIndex(
    (frame, at) => tree.depth[at] === 0 && frames[frame].name === label,
  );
  const total = busyTime(tree);
  if (row < 0 || total === 0) return "";
  return formatRange(rangeOf(layOut(tree).start[row] / total, tree.duration[row] / total));
}

function choose(results: Results, index: number | null): void {
  const finding = index === null ? undefined : results.findings[index];
  useView.setState({ finding: String(index ?? ""), search: finding?.frame ?? "" });
  if (finding?.frame)
    useView.setState({ flame: "", zoom: zoomTo(finding.variant, results), frame: "" });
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

export function Findings({ results, chosen }: { results: Results; chosen?: Finding }): ReactNode {
  return (
    <Card id="findings" title="Findings">
      <ol className={styles.findings}>
        {results.findings.map((finding, index) => (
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
                    onClick={() => choose(results, finding === chosen ? null : index)}
                  >
                    {finding.title} <small>Show the evidence</small>
                  </button>
                ) : (
                  finding.title
                )}
              </h3>
              <p>{evidenceOf(finding)}</p>
              {finding.fix && <Fix text={finding.fix} />}
              {finding.study && <Demonstration study={finding.study} />}
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
