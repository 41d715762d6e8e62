/** EIGENSTRAT text: a line a site, and a digit a sample, which counts copies of allele 0. */
import { SPACE, ZERO } from "../../../io/bytes";
import { withSource, type FileRef } from "../../../io/source";
import { formatCount, plural, quote } from "../../../report/format";
import { Call } from "../kernels/calls";
import { EIGENSTRAT_ENDINGS } from "./companions";
import { cutLines, lineReader } from "./lines";
import { readLists } from "./lists";
import { LineFault, type Hints, type ReadContext, type Reader, type StreamedFile } from "./reader";
import { SiteWriter } from "./row-writers";

export interface EigenstratFile extends StreamedFile {
  format: "eigenstrat";
}

const INVALID = -1;

/** A digit's two calls, as they lie in memory. */
const PAIRS = new Int16Array(256).fill(INVALID);
PAIRS[ZERO] = Call.Alt | (Call.Alt << 8);
PAIRS[ZERO + 1] = Call.Ref | (Call.Alt << 8);
PAIRS[ZERO + 2] = Call.Ref | (Call.Ref << 8);
PAIRS[ZERO + 9] = Call.Missing;

export function open(ref: FileRef, hints: Hints): EigenstratFile {
  const listed = readLists(ref, EIGENSTRAT_ENDINGS, hints);
  return {
    format: "eigenstrat",
    description: "EIGENSTRAT",
    ...listed,
    ...withSource(ref, cutLines),
  };
}

export function createReader(file: EigenstratFile, context: ReadContext): Reader {
  const samples = file.samples.length;
  const writer = new SiteWriter(context, samples, 2);
  let pairs: Int16Array = new Int16Array(0);
  return lineReader(file, context.timer, {
    onLine(text, from, to) {
      while (to > from && text[to - 1] <= SPACE) to--;
      if (to === from) return;
      if (to - from !== samples) {
        throw new LineFault(
          `this line has ${plural(to - from, "digit")}, and the .ind file lists ${plural(samples, "sample")}.`,
        );
      }
      if (pairs.length === 0) {
        const { buffer, byteOffset, length } = writer.calls;
        pairs = new Int16Array(buffer, byteOffset, length / 2);
      }
      const [site, shift] = [pairs, writer.at / 2 - from];
      let seen = 0;
      for (let at = from; at < to; at++) seen |= site[shift + at] = PAIRS[text[at]];
      if (seen === INVALID) {
        const sample = text.subarray(from, to).findIndex((digit) => PAIRS[digit] === INVALID);
        const found = quote(String.fromCharCode(text[from + sample]));
        throw new LineFault(`sample ${formatCount(sample + 1)} has ${found}, not 0, 1, 2 or 9.`);
      }
      writer.keep();
    },
    endOfPiece: () => writer.flush(),
  });
}
