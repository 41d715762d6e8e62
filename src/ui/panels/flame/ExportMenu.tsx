import { useState, type ReactNode } from "react";
import { allRows, mergeStacks } from "../../../analysis/call-tree";
import { EXPORTS } from "../../../domains/profiles/export";
import { errorMessage } from "../../../report/input-error";
import { rootsOf, treeInView } from "../../../session/view/flame";
import { traceOf, type Source } from "../../../session/view/source";
import { download } from "../../kit/download";
import { Menu } from "../../kit/Menu";
import { useView } from "../../state/view";

type Export = (typeof EXPORTS)[keyof typeof EXPORTS];

/** The stacks that the flame graph shows: its range or its variants, and otherwise the whole trace. */
function written(source: Source, { write }: Export): Iterable<string> {
  const { results, fullTrace } = source;
  const view = useView.getState();
  if (!view.range && rootsOf(source).length === 0) return write(results, fullTrace);
  const variants = view.before && !view.range ? [view.before, view.variant] : [view.variant];
  const tree = mergeStacks(
    variants.map((variant) => allRows(treeInView(source, { ...view, variant }))),
  );
  return write({ ...results, frames: traceOf(source).frames, tree, lanes: [] });
}

export function ExportMenu({ source }: { source: Source }): ReactNode {
  const [problem, setProblem] = useState("");
  function save(format: Export): void {
    try {
      download(
        `whyslow-${source.results.study}.${format.ending}`,
        [...written(source, format)],
        "text/plain",
      );
    } catch (error) {
      setProblem(errorMessage(error));
    }
  }
  return (
    <Menu label="Export">
      {Object.values(EXPORTS).map((format) => (
        <button key={format.label} type="button" onClick={() => save(format)}>
          {format.label}
        </button>
      ))}
      {problem && <small role="alert">{problem}</small>}
    </Menu>
  );
}
