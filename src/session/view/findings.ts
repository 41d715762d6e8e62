/** Findings in the view: their names, and the settings that show their evidence. */
import { allRows, functionTotals } from "../../analysis/call-tree";
import { parsedFrame } from "../../analysis/library";
import type { Finding, Frame } from "../../report/schema";
import { flameOf, rootsOf, treeInView } from "./flame";
import { functionsOf } from "./functions";
import { formatSelection, keyOfFrame, keysOfFrames } from "./selection";
import type { Source } from "./source";
import type { View } from "./view";

/** Each finding's rule, with a count where the rule has fired before. */
export function namesOfFindings(findings: readonly Finding[]): string[] {
  return findings.map(({ rule }, at) => {
    const earlier = findings.slice(0, at).filter((other) => other.rule === rule).length;
    return earlier === 0 ? rule : `${rule}.${earlier + 1}`;
  });
}

export function chosenFinding(findings: readonly Finding[], view: View): Finding | undefined {
  return findings[namesOfFindings(findings).indexOf(view.finding ?? "")];
}

/** The finding's own variant, or else the first root in which its frame appears. */
function rootFor(source: Source, { variant }: Finding, isCited: (frame: Frame) => boolean): string {
  const roots = rootsOf(source);
  const holdsFrame = ({ name }: { name: string }): boolean =>
    functionTotals(allRows(treeInView(source, { variant: name }))).some(({ frame }) =>
      isCited(source.results.frames[frame]),
    );
  const own = roots.filter((root) => variant && root.variant?.id === variant);
  return ([...own, ...roots].find(holdsFrame) ?? own[0])?.name ?? "";
}

/** What to change so that the flame graph shows the finding's variant, with its function selected. */
export function viewOfEvidence(source: Source, finding: Finding): View {
  const isCited = (frame: Frame): boolean =>
    [frame.name, parsedFrame(frame).name].includes(finding.frame ?? "") &&
    (!finding.file || finding.file === frame.file);
  const variant = rootFor(source, finding, isCited);
  const view: View = { variant, before: "", range: "", part: "", select: "", libraries: "" };
  if (source.results.onePass) Object.assign(view, source.study.flameFor?.(finding, source.results));
  const [cited] = functionsOf(source, view)
    .rows.filter(isCited)
    .sort((a, b) => b.total - a.total);
  if (!cited) return view;

  const key = keyOfFrame(cited);
  const { frames, tracks } = flameOf(source, view);
  const isDrawn = tracks[0].frame.includes(keysOfFrames(frames).indexOf(key));
  const select = formatSelection({ kind: "function", key });
  return { ...view, select, libraries: isDrawn ? "" : "shown" };
}
