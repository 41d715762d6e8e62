/** Seeded damage to good input, for fuzzing. */
import fc from "fast-check";
import { isInputError } from "../../src/report/input-error";

const INSERTS = ["\n", "\r", "\t", ",", '"', " ", "-", "0", "9e99", "99999999999", "{", "[", "\0"];

/** `clean` with a few bytes changed, dropped, repeated or inserted, or cut short. */
export function damaged(clean: string | Uint8Array) {
  const start = Buffer.from(clean);
  const edit = fc.record({
    kind: fc.constantFrom("change", "drop", "repeat", "insert", "cut"),
    at: fc.nat(start.length),
    length: fc.integer({ min: 1, max: 12 }),
    byte: fc.nat(255),
  });
  return fc.array(fc.noBias(edit), { minLength: 1, maxLength: 3 }).map((edits) =>
    edits.reduce((bytes, { kind, at, length, byte }) => {
      const [before, after] = [bytes.subarray(0, at), bytes.subarray(at)];
      const rest = {
        change: [Buffer.of(byte), after.subarray(1)],
        drop: [after.subarray(length)],
        repeat: [after.subarray(0, length), after],
        insert: [Buffer.from(INSERTS[byte % INSERTS.length]), after],
        cut: [],
      }[kind];
      return Buffer.concat([before, ...rest]);
    }, start),
  );
}

/** Whether `read` ends well or with a message for the user. Any other error is thrown on. */
export async function isReadOrRefused(read: () => unknown) {
  try {
    await read();
  } catch (error) {
    if (!isInputError(error)) throw error;
  }
  return true;
}
