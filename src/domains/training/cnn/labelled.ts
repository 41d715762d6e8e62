/** A table of sentences and their labels, in either order, with a header or none. */
import { sum } from "../../../analysis/statistics";
import {
  atLine,
  detectDelimiter,
  firstRows,
  raggedRow,
  readDelimited,
  usualWidth,
  type Delimiter,
  type Row,
} from "../../../io/delimited";
import { formatNames, plural, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { range } from "../model/random";

interface Example {
  line: number;
  sentence: string;
  label: string;
}

export interface Labelled {
  file: string;
  examples: Example[];
}

const LABEL_HEADING = /^#?\s*(labels?|class|sentiment|polarity|target|category|rating|y)$/i;
const TEXT_HEADING = /^#?\s*(sentences?|text|reviews?|phrase|tweet|comment|content|x)$/i;
const MISSING = /^(|[+-]?(nan|inf)|na|n\/a|#n\/a|null|<na>|#[a-z/0]+[!?]|\?)$/i;
const NUMBER = /^[+-]?\d+([.,]\d+)?$/;

/** So that 1 and 1.0, or pos and Pos, are one class. */
function canonical(label: string): string {
  const plain = label.normalize("NFKC").replace("−", "-").replace(/\.$/, "").toLowerCase();
  return NUMBER.test(plain) ? String(Number(plain.replace(",", "."))) : plain;
}

function delimiterOf(text: string): Delimiter {
  const lines = text.split(/[\r\n]+/, 50);
  const tabbed = lines.filter((line) => /\S *\t *\S/.test(line));
  return tabbed.length > lines.length / 3 ? "\t" : detectDelimiter(text);
}

/** By their headings, or else the longest column and the one that varies, but least. */
function chooseColumns(rows: readonly Row[]): { sentence: number; label: number } {
  const columns = range(rows[0].cells.length);
  const headed = (heading: RegExp, among: number[]): number | undefined =>
    among.find((column) => heading.test(rows[0].cells[column]));
  const least = (among: number[], measure: (cells: string[]) => number): number => {
    const measures = among.map((column) => measure(rows.map(({ cells }) => cells[column])));
    return among[measures.indexOf(Math.min(...measures))];
  };
  const sentence =
    headed(TEXT_HEADING, columns) ??
    least(columns, (cells) => -sum(cells.map(({ length }) => length)));
  const others = columns.filter((column) => column !== sentence);
  const variety = (cells: string[]): number =>
    new Set(cells.slice(1)).size > 1 ? new Set(cells).size : Infinity;
  const label = headed(LABEL_HEADING, others) ?? least(others, variety);
  return { sentence, label };
}

function isHeader([first, ...rest]: readonly Example[]): boolean {
  if (LABEL_HEADING.test(first.label) && first.label !== "y") return true;
  if (NUMBER.test(first.label) || MISSING.test(first.label) || rest.length < 2) return false;
  const isUnique = rest.every(({ label }) => label !== first.label);
  const othersAreNumbers = rest.every(({ label }) => NUMBER.test(label) || MISSING.test(label));
  return isUnique && (othersAreNumbers || !/\s\S+\s/.test(first.sentence));
}

const MAX_COLUMNS = 100;

export function readLabelled(file: string, text: string): Labelled {
  const delimiter = delimiterOf(text);
  const usual = delimiter === " " ? 1 : usualWidth(firstRows(text, delimiter));
  const { rows, titles } =
    usual > 1 ? readDelimited(file, text, delimiter) : { rows: [], titles: [] };
  const width = rows[0]?.cells.length ?? 0;
  if (width < 2 || width > MAX_COLUMNS) {
    throw fileError(file, null, "each row should hold a label and a sentence, with a tab between.");
  }
  const columns = chooseColumns(rows);
  const all = rows.map(({ line, cells }) => ({
    line,
    sentence: cells[columns.sentence],
    label: canonical(cells[columns.label]),
  }));
  const skip = isHeader(all) ? 1 : 0;
  const stray = titles.find(({ cells }) => !cells[0].startsWith("#"));
  // Above a header it is a title; above the data it may be a row that lost a cell.
  if (stray && skip === 0) throw raggedRow(file, { ...stray, cells: [stray.cells[0]] }, width);
  const examples = all.slice(skip);
  if (examples.length === 0) throw fileError(file, null, "it has a header, but no rows.");

  for (const [index, { line, sentence, label }] of examples.entries()) {
    if (MISSING.test(label)) {
      const written = rows[index + skip].cells[columns.label];
      const cause =
        written === "" ? "the label is empty" : `the label ${quote(written)} is no class`;
      throw fileError(file, atLine(line, columns.label), `${cause}. Label the row, or remove it.`);
    }
    if (/^(|NaN|nan)$/.test(sentence)) {
      const cause = `the sentence is ${sentence || "empty"}. Remove the row.`;
      throw fileError(file, atLine(line, columns.sentence), cause);
    }
  }
  if (!examples.some(({ sentence }) => /\p{L}/u.test(sentence))) {
    throw fileError(file, null, "no column holds sentences.");
  }
  return { file, examples };
}

const MAX_CLASSES = 100;

/** The training set's classes. The dev set may not have others. */
export function classesOf(train: Labelled, dev: Labelled): string[] {
  const classes = [...new Set(train.examples.map(({ label }) => label))].toSorted();
  if (classes.length === 1) {
    const cause = `every row has the label ${quote(classes[0])}: there is one class only, and training needs two.`;
    throw fileError(train.file, null, cause);
  }
  if (classes.length > Math.min(MAX_CLASSES, Math.max(2, train.examples.length / 2))) {
    const cause = `its ${plural(train.examples.length, "row")} have ${plural(classes.length, "different label")}, such as ${formatNames(classes.slice(0, 3))}. Labels should be a few classes, ${MAX_CLASSES} at most.`;
    throw fileError(train.file, null, cause);
  }
  const unseen = dev.examples.find(({ label }) => !classes.includes(label));
  if (unseen) {
    const cause = `the label ${quote(unseen.label)} is not in the training set, which has ${formatNames(classes)}.`;
    throw fileError(dev.file, atLine(unseen.line), cause);
  }
  return classes;
}
