/** Where a VCF's text may be cut: between two lines, and never between two records of one position. */
import { concatenate, NEWLINE } from "../../../../io/bytes";
import type { Extent, OnText, PieceText } from "../../../../io/piece-text";
import { MOST_RECORDS_OF_A_SITE } from "../../sites/split";

export const MAX_LINE_BYTES = 2 ** 27;
const TAB = 9;

/** Whether two whole lines agree in CHROM and POS. */
function sharePosition(text: Uint8Array, first: number, second: number): boolean {
  for (let at = 0, tabs = 0; tabs < 2; at++) {
    const byte = text[first + at];
    if (byte !== text[second + at] || byte === NEWLINE) return false;
    if (byte === TAB) tabs++;
  }
  return true;
}

/** The last place to cut a text that starts with a line and may go on. */
export function lastSeam(text: Uint8Array): number {
  const lineBefore = (start: number): number =>
    start < 2 ? 0 : text.lastIndexOf(NEWLINE, start - 2) + 1;
  const last = lineBefore(text.lastIndexOf(NEWLINE) + 1);
  let seam = last;
  for (let lines = 1; seam > 0 && lines < MOST_RECORDS_OF_A_SITE; lines++) {
    const before = lineBefore(seam);
    if (!sharePosition(text, before, last)) break;
    seam = before;
  }
  return seam;
}

/** The end of the first site that follows a newline, or −1 if the text does not show it yet. */
function firstSeam(text: Uint8Array): number {
  const first = text.indexOf(NEWLINE) + 1;
  for (let line = first, lines = 0; line > 0; lines++) {
    const next = text.indexOf(NEWLINE, line) + 1;
    const isOther = next > 0 && lines > 0 && !sharePosition(text, first, line);
    if (isOther || lines === MOST_RECORDS_OF_A_SITE) return line;
    line = next;
  }
  return -1;
}

/** Gathers the text from the start of a piece until it shows the first seam. */
class SeamFinder {
  seam = -1;
  hasNewline = false;
  private parts: Uint8Array[] = [];
  private unendedBytes = 0;

  /** Returns whether that is enough. */
  add(part: Uint8Array): boolean {
    const hasNewline = part.includes(NEWLINE);
    this.hasNewline ||= hasNewline;
    this.unendedBytes = hasNewline ? 0 : this.unendedBytes + part.length;
    this.parts.push(part);
    if (hasNewline) this.seam = firstSeam(this.text);
    // The part is only lent, and nearly always the first is enough.
    if (this.seam < 0 && this.parts.at(-1) === part) this.parts.splice(-1, 1, part.slice());
    return this.seam >= 0 || this.unendedBytes > MAX_LINE_BYTES;
  }

  get text(): Uint8Array {
    if (this.parts.length !== 1) this.parts = [concatenate(this.parts)];
    return this.parts[0];
  }
}

/** Reads from the first seam after a piece's start to the first after its end. Not for plain gzip. */
export async function readSites(
  text: PieceText,
  piece: number,
  onText: OnText,
): Promise<Extent | null> {
  const head = new SeamFinder();
  let hasStarted = piece === 0;
  const onPart = (part: Uint8Array): void => {
    if (hasStarted) return onText(part);
    head.add(part);
    hasStarted = head.seam >= 0;
    if (hasStarted) onText(head.text.subarray(head.seam));
  };
  const extent = await text.readOwn(piece, onPart);
  if (!extent || !(hasStarted || head.hasNewline)) return extent;
  const tail = new SeamFinder();
  text.readOn(extent.to, (part) => tail.add(part));
  onPart(tail.seam < 0 ? tail.text : tail.text.subarray(0, tail.seam));
  return extent;
}
