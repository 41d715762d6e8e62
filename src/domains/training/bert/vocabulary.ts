import { formatNames } from "../../../report/format";
import { fileError } from "../../../report/input-error";

const SPECIAL = { unknown: "[UNK]", start: "[CLS]", end: "[SEP]", mask: "[MASK]" };

export interface Vocabulary {
  /** Its lines. A token that is listed twice has the later id, as in Python's `tokenizers`. */
  size: number;
  ids: Map<string, number>;
  special: Record<keyof typeof SPECIAL, number>;
  /** Text is lowercased for a vocabulary without capitals, and loses its accents if that has none. */
  cased: boolean;
  accented: boolean;
}

/** A token on each line; its id is the line's number, from 0. */
export function readVocabulary(file: string, text: string): Vocabulary {
  const lines = text.trimEnd().split(text.includes("\n") ? "\n" : "\r");
  const tokens = lines.map((line) => line.trimEnd());
  const ids = new Map(tokens.map((token, id) => [token, id]));
  const missing = Object.values(SPECIAL).filter((token) => !ids.has(token));
  if (missing.length > 0) {
    const cause = `a BERT vocabulary has one token on each line, and this lacks ${formatNames(missing)}.`;
    throw fileError(file, null, cause);
  }
  const [unknown, start, end, mask] = Object.values(SPECIAL).map((token) => ids.get(token)!);
  const words = tokens.filter((token) => !/^\[.+\]$|^<.+>$/.test(token));
  const cased = words.some((token) => token !== token.toLowerCase());
  const accented = cased || words.some((token) => /\p{Mn}/u.test(token.normalize("NFD")));
  return { size: tokens.length, ids, special: { unknown, start, end, mask }, cased, accented };
}
