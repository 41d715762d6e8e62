/** What the schemas cannot keep out of a link to a program: the folders in paths, and literals in names. */
import type { Report, StudyParts } from "../../report/schema";
import { HOME_ROOTS, withoutOuterFolders, withoutPrivateText } from "../profiles/privacy";

type Rename = (file: string) => string;

/** As in `tables['trial7.csv']`, which is what the source calls a value. */
const LITERAL_KEY = /\[(["'])(?:\\.|(?!\1)[^\\\n])*\1\]/g;

const SLASH = String.raw`[\\/]{1,2}`;
const WORD = String.raw`[\p{L}\p{N}_.@-]{1,80}`;
/** In source a path may end at the user's name, and doubles its backslashes. */
const HOME_IN_SOURCE = new RegExp(
  String.raw`(?<=["'\s=])(?:file://)?(?:[a-z]:|\.\.)?(?:${SLASH}${WORD}){0,12}?(?:${SLASH}(?:${HOME_ROOTS})){1,2}(?:${SLASH}[a-z](?=${SLASH}))?${SLASH}${WORD}(?:(?: ${WORD}){1,3}(?=["'\\/]))?`,
  "giu",
);
const DIFF_HEADING = /^--- .*\n\+\+\+ .*(?=\n@@ )/gm;
const FILE_IN_HEADING = /^(.{4}"?[ab]\/)(.*?)(["\t]?)$/gm;

/** Files that would share a name are numbered, so that no time lands on another file's line. */
function renamer(): Rename {
  const [names, taken] = [new Map<string, string>(), new Set<string>()];
  function newName(file: string): string {
    const cleared = withoutPrivateText(file).replace(/^\/(?:.*\/)?/s, "…/");
    const plain = file.startsWith("…/") ? file : withoutOuterFolders(cleared);
    let name = plain;
    for (let number = 2; taken.has(name); number++) name = plain.replace("/", `/${number}/`);
    taken.add(name);
    return name;
  }
  return (file) => {
    if (!file.includes("/")) return withoutPrivateText(file);
    const name = names.get(file) ?? newName(file);
    names.set(file, name);
    return name;
  };
}

function clearedSource(text: string): string {
  return text.replace(HOME_IN_SOURCE, "~");
}

function clearedDiff(diff: string, rename: Rename): string {
  const renamed = diff.replace(DIFF_HEADING, (heading) =>
    heading.replace(FILE_IN_HEADING, (_, before, file, after) => before + rename(file) + after),
  );
  return clearedSource(renamed);
}

export function forLink<Parts extends StudyParts>(report: Report<Parts>): Report<Parts> {
  const rename = renamer();
  function cleared(field: string, value: unknown): unknown {
    if (typeof value !== "string") return value;
    if (field === "file" || field === "script") return rename(value);
    if (field === "diff" || field === "patch") return clearedDiff(value, rename);
    if (field === "text") return clearedSource(value);
    return withoutPrivateText(value).replace(LITERAL_KEY, "[…]");
  }
  const { input, answer, findings, caveats, frames, onScreen } = report;
  const texts = JSON.stringify({ input, answer, findings, caveats, frames, onScreen }, cleared);
  return { ...report, ...JSON.parse(texts) };
}
