import { describe } from "vitest";

const group = process.env.ALL_PINS === "1" ? describe : describe.skip;

/** For the pins that cost too much for every run. ALL_PINS=1 includes them. */
export function slow(name: string, tests: () => void) {
  group(`${name} (slow)`, { timeout: 600_000 }, tests);
}
