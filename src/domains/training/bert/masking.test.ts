import { expect, it } from "vitest";
import { range } from "../model/random";
import { generatedBert } from "../workloads/generated";
import { maskSequence } from "./masking";

it("chooses 15% of the tokens, masks 80% of those, and leaves the rest of the text alone", () => {
  const plan = { ...generatedBert(1), length: 102 };
  const fates = range(300).flatMap((sequence) => {
    const { tokens, places, targets } = maskSequence(plan, plan.train, sequence, 0);
    const original = [1, ...plan.train.subarray(100 * sequence, 100 * sequence + 100), 2];
    const elsewhere = (all) => all.filter((_, at) => !places.includes(at));
    expect(new Set(places.filter((place) => place >= 1 && place <= 100)).size).toBe(15);
    expect(targets).toEqual(places.map((place) => original[place]));
    expect(elsewhere(tokens)).toEqual(elsewhere(original));
    return places.map((at) =>
      tokens[at] === 3 ? "masked" : tokens[at] === original[at] ? "kept" : "random",
    );
  });
  const shares = ["masked", "kept", "random"].map(
    (fate) => fates.filter((each) => each === fate).length / fates.length,
  );
  expect(shares).toEqual([0.8, 0.1, 0.1].map((share) => expect.closeTo(share, 1.4)));
});
