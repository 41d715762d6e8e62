/** The user's lines in the view: which function holds a line, and which lines a selection stands for. */
import { withoutOuterFolders, withoutPrivateText } from "../../domains/profiles/privacy";
import type { Frame } from "../../report/schema";
import type { ListedLines } from "../../studies/study";
import { selectedIn } from "./figures";
import { namesOfFindings } from "./findings";
import { flameOf, libraryFrames } from "./flame";
import {
  digest,
  formatSelection,
  keyOfFrame,
  parseSelection,
  pathTo,
  rowOfStack,
} from "./selection";
import { traceOf, type Source } from "./source";
import type { View } from "./view";

export interface Place {
  file: string;
  line: number;
}

const NO_LINES: ListedLines = { rows: [], whole: 0 };

export function linesOf({ results: { answer }, study }: Source): ListedLines {
  return (answer && study.listedLines?.(answer)) ?? NO_LINES;
}

export function isAt(a: Partial<Place> | undefined, b: Place): boolean {
  return a?.line === b.line && a.file === b.file;
}

/** By its path in a link, unless another file would have the same. */
function keysOfFiles(source: Source): Map<string, string> {
  const { rows, sources = [] } = linesOf(source);
  const files = [...new Set([...sources, ...rows].map(({ file }) => file))];
  const linked = files.map((file) => withoutOuterFolders(withoutPrivateText(file)));
  return new Map(
    linked.map((path, at) => [files[at], digest(linked.indexOf(path) < at ? `${at}` : path)]),
  );
}

/** As the program was recorded. The call tree may also hold those of its patched version. */
function recordedFunctions({ results: { answer }, study }: Source): readonly Frame[] {
  return (answer && study.listedFunctions?.(answer).rows) ?? [];
}

const indentOf = (text: string): number => text.search(/\S/);

/** By indentation. `start` is the line of a function's first decorator, or of its header. */
export function isInBlock(lines: readonly string[], start: number, line: number): boolean {
  const upToLine = lines.slice(start - 1, line);
  const header = upToLine.findIndex((text) => /^\s*(async|def|class)\b/.test(text));
  if (/^\s*($|#)/.test(lines[line - 1] ?? "")) return false;
  if (header < 0) return upToLine.length > 0;
  return upToLine
    .slice(header + 1)
    .every((text) => /^\s*($|[#)])/.test(text) || indentOf(text) > indentOf(upToLine[header]));
}

/** A line that took time says which function it ran in. Any other is found in the text. */
function functionAt(source: Source, place: Place): Frame | undefined {
  const { file, line } = place;
  const { rows, sources } = linesOf(source);
  const recorded = recordedFunctions(source);
  const begun = (frames: readonly Frame[]): Frame[] =>
    frames
      .filter((frame) => frame.file === file && (frame.line ?? 0) <= line)
      .toSorted((a, b) => (b.line ?? 0) - (a.line ?? 0));

  const within = rows.find((row) => isAt(row, place))?.within;
  if (within) {
    const named = [...recorded, ...traceOf(source).frames].filter(({ name }) => name === within);
    // A compiled function may go by its executable, and not by its source file.
    return begun(named).at(0) ?? named.at(0);
  }
  const lines = sources?.find((each) => each.file === file)?.text.split(/\r\n?|\n/) ?? [];
  // Names such as <module> and <lambda> have no header.
  return begun(recorded).find(
    (frame) => frame.line && !frame.name.endsWith(">") && isInBlock(lines, frame.line, line),
  );
}

/** Selects the line, and opens its finding if it has one. */
export function viewOfLine(source: Source, place: Place): View {
  const holder = functionAt(source, place);
  const key = holder ? keyOfFrame(holder) : "none";
  const file = keysOfFiles(source).get(place.file) ?? "";
  const select = formatSelection({ kind: "line", key, file, line: place.line });
  const { findings } = source.results;
  const at = findings.findIndex((finding) => isAt(finding, place));
  return at < 0 ? { select } : { select, finding: namesOfFindings(findings)[at] };
}

export function selectedLine(source: Source, select?: string): Place | undefined {
  const selection = parseSelection(select);
  if (selection?.kind !== "line") return undefined;
  const [file] = [...keysOfFiles(source)].find(([, key]) => key === selection.file) ?? [];
  return file === undefined ? undefined : { file, line: selection.line };
}

/** For a library's frame in the flame graph, the user's frame that called it. */
function selectedFrame(source: Source, view: View): Frame | undefined {
  const selection = parseSelection(view.select);
  if (selection?.kind !== "stack") return selectedIn(source, view) ?? undefined;
  const { frames, tracks } = flameOf(source, view);
  const stack = tracks.flatMap((track) => {
    const row = rowOfStack(track, frames, selection.key);
    return row < 0 ? [] : pathTo(track, row).map((at) => track.frame[at]);
  });
  return frames[stack.findLast((frame) => !libraryFrames(frames)[frame]) ?? -1];
}

export interface OwnFunction {
  frame: Frame;
  /** Those that took time, the slowest first, and then its first line if that is known. */
  places: Place[];
}

export function selectedFunction(source: Source, view: View): OwnFunction | undefined {
  const frame = selectedFrame(source, view);
  if (!frame) return undefined;
  const { rows, sources = [] } = linesOf(source);
  const { name, file = "", line = 0 } = frame;
  const namesakes = recordedFunctions(source).filter((other) => other.name === name);
  const starts = namesakes.flatMap((other) => (other.file === file && other.line) || []);
  const end = Math.min(...starts.filter((start) => start > line));
  const isOwn = (within = ""): boolean => within === name || within.startsWith(`${name}.<`);
  const isOnly = namesakes.length === 1 && namesakes[0].file === file;
  const places: Place[] = rows.filter(
    (row) => isOwn(row.within) && (row.file === file ? row.line >= line && row.line < end : isOnly),
  );
  if (starts.includes(line) && sources.some((each) => each.file === file))
    places.push({ file, line });
  return { frame, places };
}
