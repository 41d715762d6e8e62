/** EIGENSTRAT text: a line a site, and a digit a sample, which counts copies of allele 0. */
import { withSource, type FileRef } from "../../../io/source";
import { formatCount, plural, quote } from "../../../report/format";
import { Call } from "../kernels/calls";
import { cutLines, lineReader, SPACE, ZERO } from "./lines";
import { describeLists, type Lists } from "./lists";
import { LineFault, type FileOf, type GenotypeFile, type ReadContext, type Reader } from "./reader";
import { SiteWriter } from "./row-writers";

const INVALID = -1;

/** A digit's two calls, as they lie in memory. */
const PAIRS = new Int16Array(256).fill(INVALID);
PAIRS[ZERO] = Call.Alt | (Call.Alt << 8);
PAIRS[ZERO + 1] = Call.Ref | (Call.Alt << 8);
PAIRS[ZERO + 2] = Call.Ref | (Call.Ref << 8);
PAIRS[ZERO + 9] = Call.Missing;

export function openEigenstrat(ref: FileRef, lists: Lists): GenotypeFile {
  const cut = withSource(ref, cutLines);
  return { format: "eigenstrat", ref, description: "EIGENSTRAT", ...describeLists(lists), ...cut };
}

export function eigenstratReader(file: FileOf<"eigenstrat">, context: ReadContext): Reader {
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
    endOfPiece() {
      writer.flush();
      return {};
    },
  });
}
