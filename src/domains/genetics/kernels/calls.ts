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
