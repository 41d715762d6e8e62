import fc from "fast-check";
import { expect, test } from "vitest";
import { bgzf } from "../../scripts/samples/bgzf.mjs";
import { inflateInOrder } from "./bgzf";

const text = Array.from({ length: 400 }, (_, line) => `${line ** 3}\n`).join("");
const file = bgzf(text, 150);

function piped(bytes: Uint8Array, step: number): string {
  const parts = Array.from({ length: Math.ceil(bytes.length / step) }, (_, at) =>
    bytes.subarray(at * step, (at + 1) * step),
  );
  return Buffer.concat([...inflateInOrder({ name: "-" }, parts, 500)]).toString();
}

test("a pipe gives its text however it arrives, and is refused if cut anywhere", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 900 }), fc.nat(file.length - 1), (step, end) => {
      expect(piped(file, step)).toBe(text);
      expect(() => piped(file.subarray(0, end), step)).toThrow(
        `byte ${end.toLocaleString("en-US")}: the file is truncated`,
      );
    }),
    { numRuns: 30 },
  );
});
