/** The fields of one BCF record that decide whether it counts, and where its genotypes are. */
import { readUint16, readUint32 } from "../../../../io/bytes";
import type { SkipReason } from "../../sites/skips";
import { LineFault } from "../reader";
import type { BcfFile } from "./header";

/** The two lengths and the fixed fields, up to the ID. */
export const FIXED_BYTES = 32;

const MAX_RECORD_BYTES = 2 ** 28;
const CHARACTERS = 7;
/** By type: none, three sizes of integer, a float and a character. */
const TYPE_BYTES = [0, 1, 2, 4, NaN, 4, NaN, 1];
const BASES = new Set(new TextEncoder().encode("ACGTacgt"));

export function recordBytes(bytes: Uint8Array, at: number): number {
  return 8 + readUint32(bytes, at) + readUint32(bytes, at + 4);
}

/** Whether a record could start here. It needs a byte more than the fixed fields. */
export function looksLikeRecord(
  bytes: Uint8Array,
  at: number,
  { samples, contigs }: BcfFile,
): boolean {
  return (
    (bytes[at + FIXED_BYTES] & 15) === CHARACTERS &&
    readUint16(bytes, at + 28) + 65_536 * bytes[at + 30] === samples.length &&
    contigs[readUint32(bytes, at + 8)] !== undefined &&
    readUint32(bytes, at) > FIXED_BYTES - 8 &&
    recordBytes(bytes, at) <= MAX_RECORD_BYTES
  );
}

/** Walks over typed values. After `next`, the fields describe the one just passed. */
export class BcfRecord {
  /** Where the value's data starts, how many items it has, and the bytes of each. */
  data = 0;
  count = 0;
  itemBytes = 0;
  private bytes: Uint8Array = new Uint8Array(0);
  private at = 0;
  private end = 0;

  constructor(
    private readonly samples: number,
    private readonly genotypeKey: number,
    private readonly useFilter: boolean,
  ) {}

  /** The integer whose data starts at `at`, of the size of the last value's items. */
  integerAt(at: number): number {
    const { bytes, itemBytes } = this;
    if (itemBytes === 4) return readUint32(bytes, at) | 0;
    return itemBytes === 2 ? (readUint16(bytes, at) << 16) >> 16 : (bytes[at] << 24) >> 24;
  }

  private next(repeats = 1): void {
    const descriptor = this.bytes[this.at++];
    let count = descriptor >> 4;
    // A longer count follows, as an integer with a type of its own.
    if (count === 15) {
      this.itemBytes = TYPE_BYTES[this.bytes[this.at++] & 15];
      count = this.integerAt(this.at);
      this.at += this.itemBytes;
    }
    this.count = count;
    this.itemBytes = TYPE_BYTES[descriptor & 15];
    this.data = this.at;
    this.at += repeats * count * this.itemBytes;
    if (!(this.at <= this.end && count >= 0)) {
      throw new LineFault("the file is corrupt: a field runs past the end of this record.");
    }
  }

  /** Unless the record is skipped, the last value is then its genotypes, `count` to a sample. */
  read(bytes: Uint8Array, start: number): SkipReason | null {
    this.bytes = bytes;
    this.at = start + FIXED_BYTES;
    this.end = start + recordBytes(bytes, start);
    const alleles = readUint16(bytes, start + 26);
    this.next();
    let allBases = true;
    for (let allele = 0; allele < alleles; allele++) {
      this.next();
      allBases &&= this.count === 1 && BASES.has(bytes[this.data]);
    }
    this.next();
    const passes = this.count === 0 || (this.count === 1 && this.integerAt(this.data) === 0);
    if (this.useFilter && !passes) return "filtered";
    if (alleles !== 2) return alleles < 2 ? "no_alt" : "multiallelic";
    if (!allBases) return "not_snp";

    if (bytes[start + 31] === 0) return "no_gt";
    this.at = start + 8 + readUint32(bytes, start);
    this.next();
    if (this.integerAt(this.data) !== this.genotypeKey) return "no_gt";
    this.next(this.samples);
    return null;
  }
}
