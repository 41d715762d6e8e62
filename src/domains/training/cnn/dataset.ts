/** From the user's files to word ids. */
import { readSmallText } from "../../../io/content";
import { atLine } from "../../../io/delimited";
import type { FileRef } from "../../../io/source";
import { formatCount, formatNames, plural } from "../../../report/format";
import { fileError, InputError } from "../../../report/input-error";
import { randomFor, shuffle } from "../model/random";
import { classesOf, readLabelled, type Labelled } from "./labelled";
import { packSentences, UNKNOWN, type CnnPlan, type Sentences } from "./plan";

const MAX_BYTES = 50e6;
const MAX_WORDS = 256;
const MAX_VOCABULARY = 20_000;
const MIN_ROWS = 10;

/** Quotation marks are dropped, since every program that saves a table treats them differently. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}]|[\p{L}\p{M}\p{N}]+|[^\s"“”„\p{C}]/gu;

function wordsOf(sentence: string): string[] {
  const plain = sentence.normalize("NFKC").toLowerCase().replace(/[‘’]/g, "'");
  return plain.match(WORD) ?? ['"'];
}

const NAMED = {
  train: /train/i,
  dev: /(?<![a-z])(dev|val|eval)/i,
  test: /(?<![a-z])(test|held)/i,
};

/** By their names, or else the larger is for training. A single file gives a tenth to the dev set. */
function splitSets(
  sets: Labelled[],
  seed: number,
): [train: Labelled, dev: Labelled, ...notes: string[]] {
  const named = (part: keyof typeof NAMED, among: Labelled[]): Labelled | undefined => {
    const found = among.filter(({ file }) => NAMED[part].test(file.split(/[\\/]/).at(-1)!));
    return found.length === 1 ? found[0] : undefined;
  };
  if (sets.length === 1) {
    const [{ file, examples }] = sets;
    if (examples.length < MIN_ROWS) {
      const cause = `${plural(examples.length, "row")} cannot be split into a train and a dev set; that takes ${MIN_ROWS}.`;
      throw fileError(file, null, cause);
    }
    const mixed = shuffle([...examples], randomFor(seed, -4));
    const held = Math.round(examples.length / 10);
    const note = "There was one file, so a random tenth of its rows became the dev set.";
    return [{ file, examples: mixed.slice(held) }, { file, examples: mixed.slice(0, held) }, note];
  }
  const bySize = sets.toSorted((a, b) => b.examples.length - a.examples.length);
  const namedDev = named("dev", sets) ?? named("test", sets);
  const train = named("train", sets) ?? bySize.find((each) => each !== namedDev)!;
  const dev = namedDev && namedDev !== train ? namedDev : bySize.find((each) => each !== train)!;
  const unused = sets.filter((each) => each !== train && each !== dev);
  if (unused.length === 0) return [train, dev];
  if (unused.length === 1 && unused[0] === named("test", sets) && named("train", sets)) {
    return [train, dev, "The test set went unused."];
  }
  throw new InputError(
    `${formatNames(sets.map(({ file }) => file))}: give one train set and one dev set.`,
  );
}

/** A word seen once counts as unknown, which also teaches the model what to do with new words. */
function vocabularyOf(sentences: readonly string[][]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const words of sentences) {
    for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const common = [...counts].filter(([, count]) => count > 1).toSorted((a, b) => b[1] - a[1]);
  return new Map(common.slice(0, MAX_VOCABULARY).map(([word], rank) => [word, UNKNOWN + 1 + rank]));
}

interface Dataset extends Pick<CnnPlan, "train" | "dev" | "vocabulary" | "classes"> {
  files: { train: string; dev: string };
  notes: string[];
}

export function readDataset(files: readonly FileRef[], seed: number): Dataset {
  const sets = files.map((file) =>
    readLabelled(file.name, readSmallText(file, MAX_BYTES, "labelled sentences")),
  );
  const [train, dev, ...notes] = splitSets(sets, seed);
  const classes = classesOf(train, dev);

  let cut = 0;
  const [trainWords, devWords] = [train, dev].map(({ examples }) =>
    examples.map(({ sentence }) => {
      const words = wordsOf(sentence);
      if (words.length > MAX_WORDS) cut++;
      return words.slice(0, MAX_WORDS);
    }),
  );
  const ids = vocabularyOf(trainWords);
  const pack = (sentences: string[][], { examples }: Labelled): Sentences =>
    packSentences(
      sentences.map((words) => words.map((word) => ids.get(word) ?? UNKNOWN)),
      examples.map(({ label }) => classes.indexOf(label)),
    );

  if (cut > 0)
    notes.push(`Sentences were cut at ${MAX_WORDS} words: ${formatCount(cut)} were longer.`);
  const lone = classes
    .map((label) => train.examples.filter((example) => example.label === label))
    .find((rows) => rows.length === 1);
  if (lone) {
    notes.push(
      `The label on ${atLine(lone[0].line)} of the training set is on no other row. Is it a slip?`,
    );
  }
  if (new Set(dev.examples.map(({ label }) => label)).size === 1) {
    notes.push("The dev set has one class only, so its accuracy says little.");
  }
  return {
    files: { train: train.file, dev: dev.file },
    train: pack(trainWords, train),
    dev: pack(devWords, dev),
    vocabulary: UNKNOWN + 1 + ids.size,
    classes: classes.length,
    notes,
  };
}
