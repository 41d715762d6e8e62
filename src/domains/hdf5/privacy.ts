/** Paths may be patients' ids. They are in a Report only as `path` fields, and in text made from those. */
import type { Report } from "../../report/schema";
import type { Answer, Input } from "./answer";

interface Hdf5Parts {
  input: Input;
  params: { selection?: string };
  answer: Answer;
}

const ALIAS = /^\/hidden-(\d{1,3})$/;

export function isHidden(path: string): boolean {
  return ALIAS.test(path);
}

function renamed(answer: Answer, rename: (path: string) => string): Answer {
  const withPath = <Item extends { path: string }>(item: Item): Item => ({
    ...item,
    path: rename(item.path),
  });
  return {
    ...answer,
    groups: answer.groups.map(withPath),
    datasets: answer.datasets.map(withPath),
    attributes: answer.attributes && withPath(answer.attributes),
    workloads: answer.workloads.map(withPath),
    trials: answer.trials.map(withPath),
    sparse: answer.sparse && withPath(answer.sparse),
    browsed: answer.browsed && withPath(answer.browsed),
    links: undefined,
  };
}

/** Without the file's name, and with only the paths in `kept`. Its findings must be written again. */
export function withOnlyPaths<Parts extends Hdf5Parts>(
  report: Report<Parts>,
  paths: readonly (string | undefined)[],
): Report<Parts> {
  const kept = new Set(paths);
  const aliases = new Map<string, string>();
  // Paths may have been hidden before. Those aliases stay, and no other path may be given one.
  let last = 0;
  renamed(report.answer, (path) => {
    last = Math.max(last, Number(ALIAS.exec(path)?.[1] ?? 0));
    return path;
  });
  const rename = (path: string): string => {
    if (path === "/" || kept.has(path) || isHidden(path)) return path;
    const alias = aliases.get(path) ?? `/hidden-${last + aliases.size + 1}`;
    aliases.set(path, alias);
    return alias;
  };
  return {
    ...report,
    input: { ...report.input, file: undefined },
    params: { ...report.params, selection: undefined },
    answer: renamed(report.answer, rename),
  };
}
