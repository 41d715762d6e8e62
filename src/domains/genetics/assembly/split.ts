/** Sites that were split into a VCF record for each ALT allele. sites/split.ts has the same rule. */
import { Column, findColumns, isBaseLetter, passesFilter, start } from "./record";
import { byteAt, COMMA, endOfLine, sameBytes } from "./text";

const STAR: u32 = 42;

/** What the last call to `endOfSite` found. */
export let siteIsSplit = false;

/** A bit for each thing other than `ref` that the record puts at its position. */
function substitutions(ref: u32): u32 {
  if ((byteAt(start(Column.Ref)) | 32) != ref) return 0;
  let found: u32 = 0;
  for (let at = start(Column.Alt); at < start(Column.Qual); at++) {
    const initial = byteAt(at) | 32;
    const isFirst = at == start(Column.Alt) || byteAt(at - 1) == COMMA;
    if (isFirst && initial != ref && (initial == STAR || isBaseLetter(initial))) {
      found |= 1 << (initial & 31);
    }
  }
  return found;
}

/** Whether the line at `next` begins with the same CHROM and POS, which take `bytes`. */
export function sharesPosition(line: usize, next: usize, bytes: usize, end: usize): bool {
  return next + bytes <= end && sameBytes(line, next, bytes);
}

/** Goes through the records that share the position of `line`, and so moves the columns. */
export function endOfSite(line: usize, bytes: usize, end: usize, useFilter: bool): usize {
  let ref: u32 = 0;
  let found: u32 = 0;
  let at = line;
  while (sharesPosition(line, at, bytes, end) && findColumns(at)) {
    if (!useFilter || passesFilter()) {
      if (ref == 0) ref = byteAt(start(Column.Ref)) | 32;
      found |= substitutions(ref);
    }
    at = endOfLine(start(Column.Samples)) + 1;
  }
  siteIsSplit = popcnt(found) > 1;
  return at;
}
