// Shared by the kernel that packs calls and its callers, so this file is also valid AssemblyScript.

/** An allele as one byte, the way BCF has it. Add `Phased` if a bar comes before it. */
export enum Call {
  Missing = 0,
  Phased = 1,
  Ref = 2,
  Alt = 4,
  /** Fills the slots that a sample of lower ploidy leaves over. */
  None = -127,
}

/** What the codes 0 to 3 stand for, in ALT alleles, and which bits of a byte come first. */
export enum TwoBit {
  /** 2, missing, 1 and 0, from the low bits. */
  Bed,
  /** 2, 1, 0 and missing, from the high bits. */
  Eigenstrat,
  /** 0, 1, 2 and missing, from the low bits. */
  Pgen,
}
