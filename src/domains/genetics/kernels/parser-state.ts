// Shared by the WASM parser and its caller, so this file is also valid AssemblyScript.

/** Why `parseRecords` returned. After the first two, the cursor is at the line in question. */
export enum Stop {
  TextUsedUp,
  RowsFull,
  SampleHeader,
  NeedsMoreSlots,
  WrongColumnCount,
  BadPosition,
  BadGenotype,
}

/** Indexes into the u32 array through which the parser takes and reports its state. */
export enum State {
  Cursor,
  Lines,
  Rows,
  /** The sample at which parsing stopped. */
  Sample,
  /** The first of five counts, in the order of the reasons for skipping a record. */
  Skipped,
  Length = 9,
}
