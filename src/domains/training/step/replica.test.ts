import { describe, expect, it } from "vitest";
import { bertLoss, cnnLoss } from "../../../../test/support/reference-networks";
import { maskSequence } from "../bert/masking";
import { bertModel } from "../bert/model";
import { stepFlops } from "../bert/size";
import { epochBatches } from "../cnn/batches";
import { cnnModel } from "../cnn/model";
import { EMBEDDING, FILTERS, packSentences } from "../cnn/plan";
import { measureMatrixShare } from "../matrix-share";
import { countWeights, initialWeights, mapValues, WHOLE } from "../model/model";
import { randomFor, range } from "../model/random";
import { AS_WRITTEN, TUNED } from "../variants";
import { setUpWorkload } from "../workloads";
import { generatedBert } from "../workloads/generated";
import { Replica } from "./replica";

const mean = (values) => values.reduce((total, value) => total + value) / values.length;

const SENTENCES = [[2], [3, 4], [5, 2, 6, 7, 3], [7, 6, 5, 4, 3, 2, 1, 2], [4, 4, 4, 4, 4]];
const LABELS = [0, 2, 1, 1, 0];

function smallCnn() {
  const long = range(13).map((at) => 1 + (at % 7));
  const train = packSentences([...SENTENCES, long], [...LABELS, 2]);
  const plan = { train, dev: train, vocabulary: 8, classes: 3, batch: 5, seed: 1 };
  const model = cnnModel(plan);
  const { kept } = model.batch(0, WHOLE, false);
  const examples = epochBatches(plan, 0)[0].map((member, row) => ({
    words: SENTENCES[member],
    label: LABELS[member],
    kept: [...kept.values.subarray(row * FILTERS, (row + 1) * FILTERS)],
  }));
  return {
    model,
    loss: (weights) => mean(examples.map((each) => cnnLoss(weights, EMBEDDING, each))),
  };
}

function smallBertPlan() {
  const generated = generatedBert(1);
  const shape = { hidden: 8, intermediate: 12, vocabulary: 21 };
  const architecture = { ...generated.architecture, ...shape };
  const train = Int32Array.from(range(30), (at) => 4 + ((at * 7) % 17));
  return { ...generated, architecture, train, length: 12, batch: 3 };
}

function smallBert() {
  const plan = smallBertPlan();
  const masked = range(3).map((sequence) => maskSequence(plan, plan.train, sequence, 0));
  const loss = (weights) => mean(masked.map((each) => bertLoss(weights, plan.architecture, each)));
  return { model: bertModel(plan), loss };
}

/** Far from the first weights, whose zeros and ones would hide a missing term. */
function scrambled(model) {
  const random = randomFor(7);
  return mapValues(initialWeights(model), ({ shape, values }) => ({
    shape,
    values: values.map((value) => value + 0.6 * (random() - 0.5)),
  }));
}

async function gradientOf(replica, shard = WHOLE, variant = TUNED) {
  const { loss } = await replica.computeGradient(0, shard, variant);
  const gradient = new Float32Array(countWeights(replica.model.weights));
  await replica.readGradient(gradient);
  return { loss, gradient };
}

const furthest = (a, b) =>
  a.reduce((most, value, at) => Math.max(most, Math.abs(value - b[at])), 0);

describe.each([
  ["the CNN", smallCnn],
  ["BERT", smallBert],
])("%s", (_, make) => {
  const { model, loss } = make();
  const start = scrambled(model);
  const exact = mapValues(start, ({ values }) => Float64Array.from(values));
  const replica = new Replica(model, "wasm");

  it("has the loss of a plain float64 version, and gradients that match its finite differences", async () => {
    replica.reset(start);
    const ours = await gradientOf(replica);
    expect(ours.loss).toBeCloseTo(loss(exact), 4);

    const random = randomFor(3);
    let offset = 0;
    for (const [name, values] of Object.entries(exact)) {
      const direction = values.map(() => random() - 0.5);
      const moved = (by) =>
        loss({ ...exact, [name]: values.map((x, at) => x + by * direction[at]) });
      const slope = (moved(1e-6) - moved(-1e-6)) / 2e-6;
      const claimed = direction.reduce((total, d, at) => total + d * ours.gradient[offset + at], 0);
      expect({ name, claimed }).toEqual({ name, claimed: expect.closeTo(slope, 4) });
      // Softmax ignores a shift that all keys share; every other weight must matter.
      expect(Math.abs(slope) > 1e-4 || name.endsWith("key.bias")).toBe(true);
      offset += values.length;
    }
  });

  it("has the same gradient as written, and summed over uneven shards", async () => {
    replica.reset(start);
    const whole = await gradientOf(replica);
    const written = await gradientOf(replica, WHOLE, AS_WRITTEN);
    const first = await gradientOf(replica, { index: 0, of: 2 });
    const second = await gradientOf(replica, { index: 1, of: 2 });
    const summed = first.gradient.map((value, at) => value + second.gradient[at]);
    expect(first.loss + second.loss).toBeCloseTo(whole.loss, 5);
    expect(furthest(summed, whole.gradient)).toBeLessThan(1e-5);
    expect(furthest(written.gradient, whole.gradient)).toBeLessThan(1e-5);
  });

  it("moves its weights as Adam's paper says, and not at all at a rate of 0", async () => {
    replica.reset(start);
    const size = countWeights(model.weights);
    const gradients = [1, 2].map((seed) => Float32Array.from({ length: size }, randomFor(seed)));
    for (const [step, gradient] of gradients.entries()) {
      replica.replaceGradient(gradient);
      await replica.update(step, TUNED, step * 20);
    }
    let at = 0;
    const expected = mapValues(exact, (values) =>
      values.map((value) => {
        const [a, b] = [gradients[0][at], gradients[1][at++]];
        const average = (0.9 * 0.1 * a + 0.1 * b) / (1 - 0.9 ** 2);
        const square = (0.999 * 0.001 * a * a + 0.001 * b * b) / (1 - 0.999 ** 2);
        return value - (20 * model.learningRate(1) * average) / Math.sqrt(square);
      }),
    );
    expect(Math.abs(loss(expected) - loss(exact))).toBeGreaterThan(2e-3);
    expect((await gradientOf(replica)).loss).toBeCloseTo(loss(expected), 3.5);
  });
});

it("finds every matrix product among the kernels, and nothing else", async () => {
  const plan = smallBertPlan();
  const replica = new Replica(bertModel(plan), "wasm");
  replica.reset();
  await replica.computeGradient(0, WHOLE, TUNED);
  const { flops } = await measureMatrixShare(async () => {
    await replica.computeGradient(0, WHOLE, TUNED);
    await replica.update(0, TUNED);
  });
  expect(flops).toBe(stepFlops(plan));
});

it("sets up a workload that learns, and repeats exactly", async () => {
  const workload = await setUpWorkload("cnn");
  const [first, later, again] = [
    await workload.train(1),
    await workload.train(15),
    await workload.train(15),
  ];
  workload.dispose();
  expect(later).toBeLessThan(first - 0.02);
  expect(again).toBe(later);
});
