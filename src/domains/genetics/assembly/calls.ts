/** Turns the genotypes of formats other than VCF into rows. */
import { Call, TwoBit } from "../kernels/calls";

// The bytes 0x55, 0x33 and 0x0f, eight times over.
const EVEN: u64 = u64.MAX_VALUE / 3;
const LOW_PAIRS: u64 = u64.MAX_VALUE / 5;
const LOW_NIBBLES: u64 = u64.MAX_VALUE / 17;

function setBit(plane: usize, bit: usize): void {
  store<u8>(plane + (bit >> 3), load<u8>(plane + (bit >> 3)) | (1 << ((bit & 7) as u8)));
}

/** A heterozygote is unphased if any allele after its first lacks the mark. */
function markUnphased(calls: usize, width: usize, slots: usize, plane: usize): void {
  for (let first: usize = 0; first < width; first += slots) {
    let seen = 0;
    let unphased = false;
    for (let slot: usize = 0; slot < slots; slot++) {
      const call = load<i8>(calls + first + slot);
      if (call >= Call.Ref) seen |= call >> 1;
      if (slot > 0 && call >= 0 && !(call & Call.Phased)) unphased = true;
    }
    if (unphased && seen == 3) setBit(plane, first);
  }
}

/**
 * Packs calls, a byte an allele, into rows. Returns how many sites it packed, which is fewer than
 * `sites` if the next has an allele above 1.
 */
export function packCalls(
  calls: usize,
  sites: i32,
  width: usize,
  slots: usize,
  rows: usize,
  planeBytes: usize,
): i32 {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  for (let site = 0; site < sites; site++, calls += width, rows += 3 * planeBytes) {
    let highest = i8x16.splat(0);
    for (let column: usize = 0; column < width; column += 16) {
      let bytes = v128.load(calls + column);
      if (width - column < 16) {
        bytes = v128.and(bytes, i8x16.lt_s(lanes, i8x16.splat((width - column) as i8)));
      }
      const alt = i8x16.bitmask(i8x16.ge_s(bytes, i8x16.splat(Call.Alt as i8)));
      const called = i8x16.bitmask(i8x16.ge_s(bytes, i8x16.splat(Call.Ref as i8)));
      const phased = i8x16.bitmask(i16x8.shl(bytes, 7));
      const unphased = (alt ^ (alt >> 1)) & called & ((called & ~phased) >> 1) & 0x5555;
      const at = rows + (column >> 3);
      store<u16>(at, alt);
      store<u16>(at + planeBytes, called);
      store<u16>(at + 2 * planeBytes, slots == 2 ? unphased : 0);
      highest = i8x16.max_s(highest, bytes);
    }
    const limit = i8x16.splat((Call.Alt | Call.Phased) as i8);
    if (v128.any_true(i8x16.gt_s(highest, limit))) return site;
    if (slots > 2) markUnphased(calls, width, slots, rows + 2 * planeBytes);
  }
  return sites;
}

/** Reverses the order of the four pairs of bits in each byte. */
function reversePairs(bits: u64): u64 {
  const nibbles = ((bits >> 4) & LOW_NIBBLES) | ((bits & LOW_NIBBLES) << 4);
  return ((nibbles >> 2) & LOW_PAIRS) | ((nibbles & LOW_PAIRS) << 2);
}

/** Unpacks records of two bits a diploid sample, 32 samples at a time. */
export function unpackTwoBit(
  records: usize,
  sites: i32,
  recordBytes: usize,
  samples: usize,
  coding: TwoBit,
  rows: usize,
  planeBytes: usize,
): void {
  const isPlink = coding == TwoBit.Bed;
  for (let site = 0; site < sites; site++, records += recordBytes, rows += 3 * planeBytes) {
    for (let at: usize = 0; at * 4 < samples; at += 8) {
      const left = samples - at * 4;
      const present = left >= 32 ? EVEN : EVEN >> ((64 - 2 * left) as u64);
      const stored = load<u64>(records + at);
      const codes = coding == TwoBit.Eigenstrat ? reversePairs(stored) : stored;
      const low = codes & present;
      const high = (codes >> 1) & present;
      const both = coding == TwoBit.Pgen ? high & ~low : present & ~(low | high);
      const one = isPlink ? high & ~low : low & ~high;
      const called = present & ~(isPlink ? low & ~high : low & high);
      store<u64>(rows + at, both | ((both | one) << 1));
      store<u64>(rows + planeBytes + at, called | (called << 1));
      store<u64>(rows + 2 * planeBytes + at, one);
    }
  }
}

/** Sets one haplotype's bits in zeroed rows, from a byte a site: 0, 1, or more for missing. */
export function addHaplotype(
  alleles: usize,
  sites: usize,
  haplotype: usize,
  rows: usize,
  planeBytes: usize,
): void {
  const shift = (haplotype & 7) as u8;
  rows += haplotype >> 3;
  for (let site: usize = 0; site < sites; site++, rows += 3 * planeBytes) {
    const allele = load<u8>(alleles + site);
    store<u8>(rows, load<u8>(rows) | (((allele == 1) as u8) << shift));
    store<u8>(rows + planeBytes, load<u8>(rows + planeBytes) | (((allele < 2) as u8) << shift));
  }
}

/** Puts the samples of rows in another order, in place. `targets` has a u32 for each bit. */
export function moveBits(
  rows: usize,
  sites: i32,
  planeBytes: usize,
  targets: usize,
  scratch: usize,
): void {
  for (let plane = 0; plane < 3 * sites; plane++, rows += planeBytes) {
    memory.fill(scratch, 0, planeBytes);
    for (let at: usize = 0; at < planeBytes; at += 8) {
      for (let bits = load<u64>(rows + at); bits; bits &= bits - 1) {
        setBit(scratch, load<u32>(targets + 4 * (8 * at + (ctz(bits) as usize))));
      }
    }
    memory.copy(rows, scratch, planeBytes);
  }
}
