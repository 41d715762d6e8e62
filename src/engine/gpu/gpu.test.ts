import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { alignPasses, flawIn } from "./clock";
import { ErrorScopes } from "./errors";
import { foldGrid } from "./kernel";
import { Counters } from "./counters";
import { tilesOf } from "./tiles";

const upTo = (max: number) => fc.integer({ min: 1, max });

it("cuts items into the fewest even tiles that fit", () => {
  fc.assert(
    fc.property(upTo(500), upTo(40), upTo(2000), (items, bytesEach, spare) => {
      const mostBytes = bytesEach + spare - 1;
      const tiles = tilesOf(items, bytesEach, mostBytes);
      const covered = tiles.flatMap(({ from, count }) =>
        Array.from({ length: count }, (_, index) => from + index),
      );
      expect(covered).toEqual([...Array(items).keys()]);
      const counts = tiles.map(({ count }) => count);
      expect(Math.max(...counts) * bytesEach).toBeLessThanOrEqual(mostBytes);
      expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(1);
      expect(Math.ceil(items / (tiles.length - 1)) * bytesEach).toBeGreaterThan(mostBytes);
    }),
  );
  expect(() => tilesOf(3, 80, 64)).toThrow("takes 80 bytes, and the GPU's buffers hold 64 bytes");
});

it("folds a row of workgroups into a grid within the limit, with less than a column to spare", () => {
  fc.assert(
    fc.property(upTo(65_535 ** 2), (groups) => {
      const [x, y] = foldGrid(groups, 65_535);
      expect(Math.max(x, y)).toBeLessThanOrEqual(65_535);
      expect(x * y >= groups && x * y - groups < y).toBe(true);
    }),
  );
});

it("sets the device's clock so that no pass starts before it was submitted", () => {
  const passes = [10, 15].map((submitted) => ({ name: "k", calls: 1, submitted }));
  const ticks = BigInt64Array.from([0, 1, 3, 3.5], (second) => 2n ** 60n + BigInt(second * 1e9));
  expect(alignPasses(passes, ticks)).toMatchObject([
    { start: 12, duration: 1 },
    { start: 15, duration: 0.5 },
  ]);
});

describe("timestamps", () => {
  const ORIGIN = 8_123_456_789_017;
  /** From microseconds, which the host saw pass within a second. */
  const flawOf = (micros: number[], round = (stamp: bigint) => stamp) =>
    flawIn(
      BigInt64Array.from(micros, (each) => round(BigInt(ORIGIN + each * 1000))),
      1,
    );
  const asChrome = (stamp: bigint) => stamp & ~0xffffn;
  const to100 = (stamp: bigint) => stamp - (stamp % 100_000n);

  it("are trusted when they are fine, or rounded by little against the kernels", () => {
    expect(flawOf([0, 3, 50, 54])).toBeUndefined();
    for (const round of [asChrome, to100])
      expect(flawOf([0, 5100, 6000, 9300], round)).toBeUndefined();
  });

  it.each([
    ["were zero", [0, 3], () => 0n],
    ["were reset", [500, 3], undefined],
    ["were reset", [500, 900, 3, 1000], undefined],
    ["ran ahead", [0, 5e6], undefined],
    ["did not advance", [0, 3], to100],
    ["were rounded", [0, 3, 190, 230, 310, 314], to100],
    ["were rounded", [0, 3, 190, 230, 310, 314], asChrome],
  ])("are not when they %s (%#)", (flaw, micros, round) => {
    expect(flawOf(micros, round)).toContain(flaw);
  });
});

it("tells bytes that were uploaded again from those that fill a buffer", () => {
  const counters = new Counters();
  const [x, y] = [{}, {}];
  for (let step = 0; step < 3; step++) counters.noteUpload("x", x, 0, 100);
  for (const offset of [0, 10]) counters.noteUpload("y", y, offset, 10);
  expect(counters.counts()).toMatchObject({ bytesUp: 320, bytesResident: 120, dispatches: 0 });
  counters.clear();
  expect([counters.steps(), counters.counts().bytesResident]).toEqual([[], 0]);
});

describe("a wait", () => {
  /** A device whose error scopes hold these messages. */
  function guarding(errors: Partial<Record<GPUErrorFilter, string>>, lost?: Promise<object>) {
    const scopes: GPUErrorFilter[] = [];
    return new ErrorScopes({
      lost: lost ?? new Promise(() => {}),
      pushErrorScope: (filter: GPUErrorFilter) => scopes.push(filter),
      async popErrorScope() {
        const message = errors[scopes.pop() as GPUErrorFilter];
        return message ? { message } : null;
      },
    } as unknown as GPUDevice);
  }

  it("gives its result, or its own error, on a sound device", async () => {
    const device = guarding({});
    expect(await device.guard(Promise.resolve(7))).toBe(7);
    await expect(device.guard(Promise.reject(new Error("its own")))).rejects.toThrow("its own");
  });

  it("blames a failed allocation, not the commands that it spoiled", async () => {
    const device = guarding({ "out-of-memory": "no room", validation: "invalid buffer" });
    await expect(device.guard(Promise.resolve())).rejects.toThrow("The GPU ran out of memory");
  });

  it("gives up on a device that never answers", async () => {
    vi.useFakeTimers();
    const failed = guarding({}).guard(new Promise(() => {}));
    vi.runAllTimers();
    vi.useRealTimers();
    await expect(failed).rejects.toThrow("stopped answering");
  });

  it("blames a lost device, although the news comes after the failure", async () => {
    const lost = new Promise<object>((tell) => setTimeout(tell, 5, { message: "Reset.\nat 1" }));
    const failed = guarding({}, lost).guard(Promise.reject(new Error("aborted")));
    await expect(failed).rejects.toThrow("The GPU was lost (Reset).");
  });
});
