/** What the command line at the top of ms output says. */
export interface MsCommand {
  haplotypes: number;
  /** As promised: the file may have been cut, or joined to others. */
  replicates: number;
  /** Haplotypes in each population, from -I. Some may be 0. */
  populations: number[] | null;
  /** Bases, from -r. */
  length: number | null;
  /** Whether any population ever takes migrants or a pulse from another. */
  geneFlow: boolean;
  /** The options without the seeds, so the same for two runs of one model. */
  model: string;
}

const isWhole = (word: string | undefined): boolean => /^\d+$/.test(word ?? "");

/** How many arguments come before the migration rates, in each option that sets any. */
const BEFORE_RATES: Record<string, number> = { "-m": 2, "-ma": 0, "-eM": 1, "-em": 3, "-ema": 2 };

/** mspms also has long names. */
const SHORT_NAMES: Record<string, string> = {
  "--structure": "-I",
  "--recombination": "-r",
  "--admixture": "-es",
  "--migration-matrix-entry": "-m",
  "--migration-matrix": "-ma",
  "--migration-rate-change": "-eM",
  "--migration-matrix-entry-change": "-em",
  "--migration-matrix-change": "-ema",
};

interface Option {
  flag: string;
  numbers: number[];
}

function optionsOf(words: readonly string[]): Option[] {
  const options: Option[] = [];
  for (const word of words) {
    if (/^--?[a-z]/i.test(word)) options.push({ flag: SHORT_NAMES[word] ?? word, numbers: [] });
    else options.at(-1)?.numbers.push(Number(word));
  }
  return options;
}

function movesGenes({ flag, numbers }: Option): boolean {
  // The last argument of -es is the share that stays.
  if (flag === "-es") return numbers[2] !== 1;
  const before = flag === "-I" ? numbers[0] + 1 : BEFORE_RATES[flag];
  return before !== undefined && numbers.slice(before).some((rate) => rate > 0);
}

/** Null unless the line is a program's name, two counts and options. */
export function parseMsCommand(line: string): MsCommand | null {
  const words = line.trim().split(/\s+/);
  const at = words.findIndex(isWhole);
  const followsOption = /^-(?!ms$)|:$/.test(words[at - 1] ?? "-");
  if (followsOption || !isWhole(words[at + 1])) return null;
  const rest = words.slice(at + 2);
  const options = optionsOf(rest);
  const after = (wanted: string): number[] =>
    options.find(({ flag }) => flag === wanted)?.numbers ?? [];
  const [count, ...sizes] = after("-I");
  const [, length] = after("-r");
  return {
    haplotypes: Number(words[at]),
    replicates: Number(words[at + 1]),
    populations: count === undefined ? null : sizes.slice(0, count),
    length: Number.isInteger(length) && length > 0 ? length : null,
    geneFlow: options.some(movesGenes),
    model: [words[at], ...rest].join(" ").replace(/ --?(random-)?seeds?( \d+)+/, ""),
  };
}
