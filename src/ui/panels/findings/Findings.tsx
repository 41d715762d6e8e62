import { use, type ReactNode } from "react";
import { layOut } from "../../../analysis/call-tree";
import { busyTime } from "../../../analysis/timeline";
import { partsOfFix } from "../../../findings/fix";
import type { Finding, Report } from "../../../report/schema";
import { isStudy, STUDIES } from "../../../studies/table";
import { Card } from "../../kit/Card";
import { Code } from "../../kit/Code";
import { formatRange, rangeOf } from "../../kit/range";
import { view } from "../../state/view";
import { HostContext } from "../host";
import styles from "../panels.module.css";

/** The part of the merged flame graph that a variant takes up, or else the whole. */
function zoomTo(id: string | undefined, { variants, tree, frames }: Report): string {
  const label = variants.find((variant) => variant.id === id)?.label;
  const row = tree.frame.findIndex(
    (frame, at) => tree.depth[at] === 0 && frames[frame].name === label,
  );
  const total = busyTime(tree);
  if (row < 0 || total === 0) return "";
  return formatRange(rangeOf(layOut(tree).start[row] / total, tree.duration[row] / total));
}

function choose(report: Report, index: number | null): void {
  const finding = index === null ? undefined : report.findings[index];
  view.update({ finding: String(index ?? ""), search: finding?.frame ?? "" });
  if (finding?.frame) view.update({ flame: "", zoom: zoomTo(finding.variant, report), frame: "" });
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

export function Findings({ report, chosen }: { report: Report; chosen?: Finding }): ReactNode {
  return (
    <Card id="findings" title="Findings">
      <ol className={styles.findings}>
        {report.findings.map((finding, index) => (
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
                    onClick={() => choose(report, finding === chosen ? null : index)}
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
