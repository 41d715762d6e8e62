/** The tracks of a .pgen record that hold its hard calls and their phase: section 2.3 of the format. */
import { LineFault } from "../reader";
import { readUint } from "./header";

/** The bits of a record's type. */
export const Has = { storage: 7, thirdAllele: 8, phase: 0x10, dosage: 0x60 } as const;
/** How the calls are stored. Above these, as the exceptions to the code `storage - 4`. */
const Storage = { plain: 0, oneBit: 1, likeEarlier: 2, unlikeEarlier: 3 } as const;

const GROUP = 64;
const LOW_BITS = 0x55;
/** Four bits, each moved to the low bit of a pair. */
const SPREAD = Uint8Array.from({ length: 16 }, (_, bits) => parseInt(bits.toString(2), 4));

function corrupt(): Error {
  return new LineFault("the file is corrupt: this record does not hold what its type promises.");
}

/** Whether a record holds only its differences from the last that is not of this kind. */
export function leansOnEarlier(type: number): boolean {
  const storage = type & Has.storage;
  return storage === Storage.likeEarlier || storage === Storage.unlikeEarlier;
}

/** Decodes records in the file's order, into two bits a sample. */
export class CallDecoder {
  private readonly earlier: Uint8Array;
  private readonly idBytes: number;
  private bytes: Uint8Array = new Uint8Array(0);
  private at = 0;

  constructor(private readonly samples: number) {
    this.earlier = new Uint8Array(Math.ceil(samples / 4));
    // As plink2 writes them: wide enough for the number of samples, so 2 bytes for 256.
    this.idBytes = Math.ceil((32 - Math.clz32(samples)) / 8);
  }

  /** Fills `codes`, and returns where the record's next track starts. */
  decode(type: number, record: Uint8Array, codes: Uint8Array): number {
    this.bytes = record;
    this.at = 0;
    const storage = type & Has.storage;
    if (storage === Storage.plain) codes.set(record.subarray(0, (this.at = codes.length)));
    else {
      if (storage === Storage.oneBit) this.expandBits(codes);
      else if (leansOnEarlier(type)) codes.set(this.earlier);
      else codes.fill(LOW_BITS * (storage - 4));
      this.applyDifferences(codes);
    }
    const isLastTrack = type === storage;
    if (isLastTrack ? this.at !== record.length : this.at > record.length) throw corrupt();
    if (storage === Storage.unlikeEarlier) {
      for (let at = 0; at < codes.length; at++) codes[at] ^= (~codes[at] & LOW_BITS) << 1;
    }
    if (!leansOnEarlier(type)) this.earlier.set(codes);
    return this.at;
  }

  /** A byte gives the lower of two codes and the step to the higher; then each sample has a bit. */
  private expandBits(codes: Uint8Array): void {
    const { bytes } = this;
    const [lower, step] = [LOW_BITS * (bytes[0] >> 2), bytes[0] & 3];
    for (let at = 0; at < codes.length; at++) {
      codes[at] = lower + step * SPREAD[(bytes[1 + (at >> 1)] >> (4 * (at & 1))) & 15];
    }
    this.at = 1 + Math.ceil(this.samples / 8);
  }

  private varint(): number {
    for (let value = 0, scale = 1; this.at < this.bytes.length; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += scale * (byte & 127);
      if (byte < 128) return value;
    }
    throw corrupt();
  }

  /** The specification's "difflist": samples in groups of 64, each with its code. */
  private applyDifferences(codes: Uint8Array): void {
    const { bytes, idBytes } = this;
    const count = this.varint();
    if (count === 0) return;
    if (!(count <= this.samples)) throw corrupt();
    const [firsts, groups] = [this.at, Math.ceil(count / GROUP)];
    const values = firsts + groups * idBytes + groups - 1;
    this.at = values + Math.ceil(count / 4);
    for (let index = 0, sample = 0; index < count; index++) {
      if (index % GROUP > 0) sample += this.varint();
      else sample = readUint(bytes, firsts + (index / GROUP) * idBytes, idBytes);
      if (!(sample < this.samples)) throw corrupt();
      const code = (bytes[values + (index >> 2)] >> (2 * (index & 3))) & 3;
      const shift = 2 * (sample & 3);
      codes[sample >> 2] = (codes[sample >> 2] & ~(3 << shift)) | (code << shift);
    }
  }
}

/** Phases the heterozygotes of a row, which has them all as 0/1 and marked in `unphased`. */
export function applyPhase(track: Uint8Array, alt: Uint32Array, unphased: Uint32Array): void {
  const bitAt = (bit: number): number => (track[bit >> 3] >> (bit & 7)) & 1;
  const saysWhich = bitAt(0) === 1;
  let heterozygotes = 0;
  for (let word = 0; saysWhich && word < unphased.length; word++) {
    for (let bits = unphased[word]; bits; bits &= bits - 1) heterozygotes++;
  }
  let swap = saysWhich ? 8 * Math.ceil((1 + heterozygotes) / 8) : 1;
  for (let word = 0, which = 1; word < unphased.length; word++) {
    for (let bits = unphased[word]; bits; bits &= bits - 1) {
      if (saysWhich && !bitAt(which++)) continue;
      const first = bits & -bits;
      unphased[word] ^= first;
      if (bitAt(swap++)) alt[word] ^= first | (first << 1);
    }
  }
  if (swap > 8 * track.length) throw corrupt();
}
