/** Cuts running text into sequences, and chooses the tokens to predict. */
import { randomFor, range, shuffle } from "../model/random";
import { predictionsPerSequence, type BertPlan } from "./plan";

const MAX_HELD_OUT_SEQUENCES = 160;

export interface MaskedSequence {
  tokens: number[];
  places: number[];
  targets: number[];
}

export function countSequences(text: Int32Array, length: number): number {
  return Math.floor(text.length / (length - 2));
}

/** Of the tokens chosen, 80% become [MASK], 10% a random token, and 10% stay. */
export function maskSequence(
  { length, special, architecture, seed }: BertPlan,
  text: Int32Array,
  sequence: number,
  step: number,
): MaskedSequence {
  const random = randomFor(seed, step, sequence);
  const inner = length - 2;
  const original = text.subarray(sequence * inner, (sequence + 1) * inner);
  const tokens = [special.start, ...original, special.end];
  const places = shuffle(range(inner), random)
    .slice(0, predictionsPerSequence(length))
    .map((place) => place + 1);
  const targets = places.map((place) => tokens[place]);
  for (const place of places) {
    const draw = random();
    if (draw < 0.8) tokens[place] = special.mask;
    else if (draw < 0.9) tokens[place] = Math.floor(random() * architecture.vocabulary);
  }
  return { tokens, places, targets };
}

/** Spread evenly over the held-out text, and masked alike at every evaluation. */
export function heldOutSequences(plan: BertPlan): MaskedSequence[] {
  const all = countSequences(plan.heldOut, plan.length);
  const used = Math.min(all, MAX_HELD_OUT_SEQUENCES);
  return range(used).map((index) =>
    maskSequence(plan, plan.heldOut, Math.floor((index * all) / used), -3),
  );
}
