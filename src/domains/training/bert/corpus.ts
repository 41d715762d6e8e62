import { joinedAs } from "../../../io/bytes";
import { readSmallText } from "../../../io/content";
import type { FileRef } from "../../../io/source";
import { formatBytes, formatCount, formatNames, formatPercent } from "../../../report/format";
import { fileError, type InputError } from "../../../report/input-error";
import type { Vocabulary } from "./vocabulary";
import { tokeniser } from "./wordpiece";

const MAX_BYTES = 50e6;
const HELD_OUT_SHARE = 0.1;
const MAX_UNKNOWN_SHARE = 0.5;

interface Corpus {
  train: Int32Array;
  heldOut: Int32Array;
  unknownShare: number;
}

/** The end of each file is held out. `length` is that of a sequence. */
export function readCorpus(
  files: readonly FileRef[],
  vocabulary: Vocabulary,
  length: number,
): Corpus {
  const names = files.map(({ name }) => name);
  const refuse = (cause: string): InputError => fileError(formatNames(names, 3), null, cause);
  let size = 0;
  const texts = files
    .toSorted((a, b) => a.name.localeCompare(b.name, "en"))
    .map((file) => {
      const text = readSmallText(file, MAX_BYTES, "a toy corpus");
      if ((size += text.length) <= MAX_BYTES) return text;
      throw refuse(`too large for a toy corpus: the limit is ${formatBytes(MAX_BYTES)} in all.`);
    });

  const tokenise = tokeniser(vocabulary);
  const parts = texts.map((text) => Int32Array.from(tokenise(text.normalize("NFC"))));
  const cut = (ids: Int32Array): number => Math.round(ids.length * (1 - HELD_OUT_SHARE));
  const starts = parts.map((ids) => ids.subarray(0, cut(ids)));
  const ends = parts.map((ids) => ids.subarray(cut(ids)));
  const [train, heldOut] = [joinedAs(Int32Array, starts), joinedAs(Int32Array, ends)];
  if (heldOut.length < length - 2) {
    const tokens = formatCount(train.length + heldOut.length);
    const needed = formatCount(length / HELD_OUT_SHARE);
    throw refuse(`${tokens} tokens are too few. Holding a tenth out takes about ${needed}.`);
  }
  const unknown = train.reduce((count, id) => count + Number(id === vocabulary.special.unknown), 0);
  const unknownShare = unknown / train.length;
  if (unknownShare > MAX_UNKNOWN_SHARE) {
    throw refuse(
      `${formatPercent(unknownShare)} of the tokens are [UNK], so the vocabulary does not fit this text.`,
    );
  }
  return { train, heldOut, unknownShare };
}
