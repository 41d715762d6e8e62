import { classifyFile, stemOf } from "../../domains/genetics/detect";
import type { Match, Recognise } from "../runner";

/** A sample for each of a trio and its outgroup. */
const SHORTEST_MAP = 4;
const SAMPLE_HEADING = /^(samples?|ind(iv(idual)?)?s?|i?id|name|accession)([ _.]?(id|name))?$/i;
const POPULATION_HEADING = /^(pop(ulation)?|species|taxon|deme|clade)([ _.]?(id|name|code))?$/i;
const NAME = /^[\p{L}\d_][\p{L}\d_.:+#/-]*(?<![:.])$/u;

/** A map has even rows of names, each of which begins with a sample of its own. */
function confidenceInMap(text: string): Match["confidence"] {
  const all = text
    .split(/[\r\n]+/, 400)
    .filter((line) => /^\s*[^#\s]/.test(line))
    .map((line) => line.replaceAll('"', "").split(/[\t,;|]/.test(line) ? /[\t,;|]/ : " "))
    .map((cells) => cells.map((cell) => cell.trim()).filter(Boolean));
  const isHeader = (cells: string[]): boolean =>
    [SAMPLE_HEADING, POPULATION_HEADING].every((heading) => cells.some((c) => heading.test(c)));
  if (all.length < SHORTEST_MAP) return "if asked";
  if (
    all.slice(0, 5).some(isHeader) &&
    all
      .at(-2)
      ?.slice(1)
      .some((cell) => /^\p{L}/u.test(cell))
  )
    return "likely";

  const width = all[all.length >> 1].length;
  const rows = all.filter((cells) => cells.length === width && NAME.test(cells[0]));
  const distinct = (column: number): number => new Set(rows.map((cells) => cells[column])).size;
  const isEven = rows.length >= Math.max(SHORTEST_MAP, 0.8 * all.length) && width > 1;
  if (!isEven || distinct(0) < 0.9 * rows.length || /^\d{4}-\d\d-/.test(rows[1][0]))
    return "if asked";
  const isWord = (cell: string): boolean => /^\p{L}[\p{L}\d_. -]{0,40}$/u.test(cell);
  const areWords = rows.every(([, second]) => isWord(second) && second.split(" ").length < 3);
  if (areWords && width === 2) return "likely";
  const isCoded = width === 2 && rows.every(([sample]) => /\p{L}/u.test(sample));
  const hasDecimals = rows.some((cells) => cells.some((cell) => /^-?\d+\.\d+$/.test(cell)));
  const isGrouped = distinct(1) > 2 && 2 * distinct(1) <= rows.length;
  return isGrouped && !hasDecimals && (areWords || isCoded) ? "possible" : "if asked";
}

export const recognise: Recognise = (file) => {
  const match = classifyFile(file);
  if (!match) return null;
  if (match.role === "population map") return { ...match, confidence: confidenceInMap(file.text) };
  if (match.role === "tree") return match;
  return { ...match, stem: stemOf(file.ref.name), isCompanion: match.role !== "genotypes" };
};
