/** BERT's tokeniser. It gives the ids of `BertWordPieceTokenizer` in Python's `tokenizers`. */
import type { Vocabulary } from "./vocabulary";

const MAX_WORD_CHARACTERS = 100;
const MAX_REMEMBERED_WORDS = 500_000;

const DROPPED = /(?![\t\n\r])[\p{Cc}\p{Cf}\p{Co}\uFFFD]/gu;
/** Punctuation, which for BERT includes every ASCII symbol, and Chinese characters. */
const ALONE = String.raw`\p{P}!-\/:-@\[-\x60\{-~\u3400-\u4DBF\u4E00-\u9FFF\uF900-\uFAFF\u{20000}-\u{2A6DF}\u{2A700}-\u{2B81F}\u{2B920}-\u{2CEAF}\u{2F800}-\u{2FA1F}`;
const WORD = new RegExp(String.raw`[${ALONE}]|[^\s${ALONE}]+`, "gu");

function normalise(text: string, { cased, accented }: Vocabulary): string {
  const clean = text.replace(DROPPED, "");
  const plain = accented ? clean : clean.normalize("NFD").replace(/\p{Mn}/gu, "");
  // A final sigma is lowercased like any other.
  return cased ? plain : plain.replaceAll("Σ", "σ").toLowerCase();
}

/** The longest known piece, again and again. If any part is unknown, the whole word is. */
function piecesOf(word: string, { ids, special }: Vocabulary): number[] {
  const characters = Array.from(word.slice(0, 2 * MAX_WORD_CHARACTERS + 1));
  if (characters.length > MAX_WORD_CHARACTERS) return [special.unknown];
  const pieces: number[] = [];
  for (let start = 0, end = characters.length; start < characters.length;) {
    if (end === start) return [special.unknown];
    const id = ids.get((start > 0 ? "##" : "") + characters.slice(start, end).join(""));
    if (id === undefined) end--;
    else {
      pieces.push(id);
      [start, end] = [end, characters.length];
    }
  }
  return pieces;
}

export function tokeniser(vocabulary: Vocabulary): (text: string) => number[] {
  const remembered = new Map<string, number[]>();
  return (text) => {
    const ids: number[] = [];
    for (const [word] of normalise(text, vocabulary).matchAll(WORD)) {
      let pieces = remembered.get(word);
      if (!pieces) {
        pieces = piecesOf(word, vocabulary);
        if (remembered.size < MAX_REMEMBERED_WORDS) remembered.set(word, pieces);
      }
      for (const id of pieces) ids.push(id);
    }
    return ids;
  };
}
