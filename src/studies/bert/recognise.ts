import type { Recognise } from "../runner";

export const ROLES = { corpus: "corpus", vocabulary: "vocabulary", config: "BERT config" };

/** Less is a message or a note, and no corpus. */
const FEWEST_WORDS = 100;
/** A manual or a README is prose too. */
const MARKDOWN = /^\s*# \S|^```/;
/** A trace may mention a model's sizes too. */
const LONGEST_CONFIG = 20_000;

/** Mostly whole words, several to a line: no table, profile or stack looks like this. */
function isProse(lines: string[]): boolean {
  const words = lines.flatMap((line) => line.trim().split(/ +/, 200));
  const plain = words.filter((word) => /^\p{P}?[\p{L}\p{M}'’-]+\p{P}{0,2}$/u.test(word));
  const tabbed = lines.filter((line) => line.trim().includes("\t"));
  return (
    words.length >= Math.max(FEWEST_WORDS, 5 * lines.length) &&
    plain.length >= 0.7 * words.length &&
    tabbed.length < lines.length / 2
  );
}

export const recognise: Recognise = ({ kind, text }) => {
  if (kind === "json") {
    const isConfig = /["'](hidden_size|num_hidden_layers|vocab_size)["']\s*:/.test(text);
    return isConfig && text.length < LONGEST_CONFIG
      ? { role: ROLES.config, confidence: "certain" }
      : null;
  }
  // A vocabulary may list the zero byte as a token, and so look binary.
  if (kind !== "text" && kind !== "binary") return null;
  const marks = text.match(/^"?(\[(PAD|UNK|CLS|SEP|MASK)\]|##\p{L}+)"?[ \t]*$/gmu) ?? [];
  const lines = text.split(/[\r\n]+/, 50).filter((line) => line.trim() !== "");
  const isList = lines.filter((line) => /\S +\S/.test(line)).length < lines.length / 4;
  if (marks.length >= 3 && isList) return { role: ROLES.vocabulary, confidence: "certain" };
  if (kind === "binary") return null;
  return {
    role: ROLES.corpus,
    confidence: isProse(lines) && !MARKDOWN.test(text) ? "likely" : "if asked",
    many: true,
  };
};
