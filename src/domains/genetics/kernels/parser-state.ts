// Shared by the WASM parser and its caller, so this file is also valid AssemblyScript.

/** Why `parseVcfLines` returned. After the first two, the cursor is at the line in question. */
export enum Stop {
  TextUsedUp,
  RowsFull,
  NewContig,
  SampleHeader,
  NeedsMoreSlots,
  WrongColumnCount,
  BadPosition,
  BadGenotype,
}

/** The bits of the parser's `rules`. */
export enum Rule {
  UseFilter = 1,
  ZeroDepthIsMissing = 2,
  SkipSplit = 4,
  ReadInvariant = 8,
}

/** Indexes into the u32 array through which the parser takes and reports its state. */
export enum State {
  Cursor,
  Lines,
  Rows,
  /** The sample at which parsing stopped. */
  Sample,
  /** A line of the present contig, or 0. */
  Contig,
  /** The least and the greatest position since the caller last reset them. */
  Least,
  Greatest,
  /** Where the last run of records with one position ends, and whether they are a split site. */
  SiteEnd,
  SiteIsSplit,
  ZeroDepthCalls,
  SplitRecords,
  /** The first of five counts, in the order of the reasons for skipping a record. */
  Skipped,
  Length = 16,
}
