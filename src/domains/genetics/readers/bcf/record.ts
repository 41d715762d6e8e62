/** The fields of one BCF record that decide whether it counts, and where its genotypes are. */
import { readUint16, readUint32, startsWith } from "../../../../io/bytes";
import type { SkipReason } from "../../sites/skips";
import type { Alleles } from "../../sites/split";
import { LineFault } from "../reader";
import type { BcfFile } from "./header";

/** The two lengths and the fixed fields, up to the ID. */
export const FIXED_BYTES = 32;

const MAX_RECORD_BYTES = 2 ** 28;
const CHARACTERS = 7;
/** By type: none, three sizes of integer, a float and a character. */
const TYPE_BYTES = [0, 1, 2, 4, NaN, 4, NaN, 1];
const UNSEEN_ALLELES = ["<*>", "<NON_REF>"].map((name) => [...new TextEncoder().encode(name)]);
const BASES = new Set(new TextEncoder().encode("ACGTacgt"));

export function recordBytes(bytes: Uint8Array, at: number): number {
  return 8 + readUint32(bytes, at) + readUint32(bytes, at + 4);
}

/** From 1, as in VCF. */
export function positionOf(bytes: Uint8Array, at: number): number {
  return (readUint32(bytes, at + 12) | 0) + 1;
}

/** A number that is the same for records of one contig and position. */
export function placeOf(bytes: Uint8Array, at: number): number {
  return readUint32(bytes, at + 8) * 2 ** 32 + readUint32(bytes, at + 12);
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
  /** The positions that the record stands for if it is invariant and has genotypes, or else 0. */
  span = 0;
  private fieldsLeft = 0;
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

  /** Passes the ID, and returns the number of alleles, which follow it. */
  private begin(bytes: Uint8Array, start: number): number {
    this.bytes = bytes;
    this.at = start + FIXED_BYTES;
    this.end = start + recordBytes(bytes, start);
    this.next();
    return readUint16(bytes, start + 26);
  }

  /** Passes FILTER, which follows the alleles. */
  private isFiltered(): boolean {
    this.next();
    const passes = this.count === 0 || (this.count === 1 && this.integerAt(this.data) === 0);
    return this.useFilter && !passes;
  }

  /** The first letter of each allele. Null for a record that is filtered. */
  initials(bytes: Uint8Array, start: number): Alleles | null {
    const initials = Array.from({ length: this.begin(bytes, start) }, () => {
      this.next();
      return String.fromCharCode(bytes[this.data]);
    });
    return this.isFiltered() ? null : initials;
  }

  /** If the record is kept or has a `span`, the last value is then its genotypes, `count` to a sample. */
  read(bytes: Uint8Array, start: number): SkipReason | null {
    let alleles = this.begin(bytes, start);
    this.span = 0;
    let allBases = true;
    for (let allele = 0; allele < alleles; allele++) {
      this.next();
      if (allele === 1 && alleles === 2 && this.isUnseenAllele()) alleles = 1;
      else allBases &&= this.count === 1 && BASES.has(bytes[this.data]);
    }
    if (this.isFiltered()) return "filtered";
    if (alleles > 2) return "multiallelic";
    const hasGenotypes = allBases && this.findGenotypes(start);
    if (alleles === 2) return hasGenotypes ? null : allBases ? "no_gt" : "not_snp";
    // The record's length on the reference follows INFO's END.
    if (hasGenotypes) this.span = Math.max(1, readUint32(bytes, start + 16) | 0);
    return "no_alt";
  }

  private isUnseenAllele(): boolean {
    const { bytes, data, count } = this;
    return UNSEEN_ALLELES.some((name) => name.length === count && startsWith(bytes, name, data));
  }

  private findGenotypes(start: number): boolean {
    this.fieldsLeft = this.bytes[start + 31];
    this.at = start + 8 + readUint32(this.bytes, start);
    return this.fieldsLeft > 0 && this.nextField() === this.genotypeKey;
  }

  /** Returns the key of the FORMAT field that it passed. */
  private nextField(): number {
    this.fieldsLeft--;
    this.next();
    const key = this.integerAt(this.data);
    this.next(this.samples);
    return key;
  }

  /** After the genotypes: makes a later FORMAT field the last value, if the record has it. */
  findField(key: number): boolean {
    while (this.fieldsLeft > 0) if (this.nextField() === key) return this.count > 0;
    return false;
  }
}
