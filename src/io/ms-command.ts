/** What the command line at the top of ms output says. */
export interface MsCommand {
  haplotypes: number;
  /** As promised: the file may have been cut, or joined to others. */
  replicates: number;
  /** Haplotypes in each population, from -I. Some may be 0. */
  populations: number[] | null;
  /** Bases, from -r. */
  length: number | null;
  /** The options without the seeds, so the same for two runs of one model. */
  model: string;
}

const isWhole = (word: string | undefined): boolean => /^\d+$/.test(word ?? "");

/** Null unless the line is a program's name, two counts and options. */
export function parseMsCommand(line: string): MsCommand | null {
  const words = line.trim().split(/\s+/);
  const at = words.findIndex(isWhole);
  const followsOption = /^-(?!ms$)|:$/.test(words[at - 1] ?? "-");
  if (followsOption || !isWhole(words[at + 1])) return null;
  const options = words.slice(at + 2);
  const after = (flag: string): number[] =>
    options.includes(flag) ? options.slice(options.indexOf(flag) + 1).map(Number) : [];
  const [count, ...sizes] = after("-I").length > 0 ? after("-I") : after("--structure");
  const [, length] = after("-r").length > 0 ? after("-r") : after("--recombination");
  return {
    haplotypes: Number(words[at]),
    replicates: Number(words[at + 1]),
    populations: count === undefined ? null : sizes.slice(0, count),
    length: Number.isInteger(length) && length > 0 ? length : null,
    model: [words[at], ...options].join(" ").replace(/ --?(random-)?seeds?( \d+)+/, ""),
  };
}
