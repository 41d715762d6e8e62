import { beforeAll, describe, expect, it } from "vitest";
import { labelledTsv, reviews } from "../../../scripts/samples/reviews.mjs";
import { fileOf, runStudy } from "../../../test/support/in-process";
import { lossesAgree } from "../../domains/training/loop/compare";
import { eachPhase } from "../../domains/training/step/phases";
import { choicesFor } from "../../session/choose";
import { identify } from "../../session/identify";
import { linkFragment, shareable } from "../../session/links/share";
import { openLink, openSavedReport } from "../../session/open-report";
import { study } from "./study";

const tsv = (rows) => labelledTsv(rows).replaceAll("positive", "secret");
/** Each width of batch is compiled apart, and these make only two. */
const shortReviews = (count, seed) =>
  reviews(10 * count, seed)
    .filter(({ sentence }) => sentence.split(/\s|\b/).length <= 12)
    .slice(0, count);
let report;

beforeAll(async () => {
  const files = {
    "secret-train.tsv": tsv(shortReviews(160, 1)),
    "secret-dev.tsv": tsv(shortReviews(32, 2)),
  };
  report = await runStudy(files, { epochs: "8", samples: "3", batch: "8" });
}, 120_000);

describe("the study cnn", () => {
  it("gets the same losses in every variant, and learns", () => {
    const { variants, answer } = report;
    expect(variants.slice(0, 4).map(({ id }) => id)).toEqual([
      "as-written",
      "compiled",
      "tuned",
      "parallel",
    ]);
    expect(variants.every(({ agrees }) => agrees)).toBe(true);
    expect(answer).toMatchObject({ steps: 160, examples: 1280 });
    expect(answer.heldOut.map(({ step }) => step)).toEqual([0, 20, 40, 60, 80, 100, 120, 140, 160]);
    expect(answer.heldOut.at(-1).accuracy).toBeGreaterThan(0.7);
  });

  it("would not pass a different loss, or none", () => {
    const agree = (loss) => lossesAgree([0.7, loss], [0.7, 0.69]);
    expect([0.69001, 0.691, NaN].map(agree)).toEqual([true, false, false]);
  });

  it("makes links that hold no name or word, and a short one that fits a chat", async () => {
    expect(JSON.stringify(shareable(report, study))).not.toMatch(/secret|negative|villain/);
    const short = await linkFragment(report, "short");
    expect(short.length).toBeLessThan(3900);
    expect((await openLink(`#${short}`)).answer.heldOut.at(-1)).toEqual(
      report.answer.heldOut.at(-1),
    );
  });

  it("refuses a Report whose curve is gone", async () => {
    const damaged = JSON.stringify({ ...report, answer: { ...report.answer, heldOut: [] } });
    await expect(openSavedReport(damaged, "r.json")).rejects.toThrow(/damaged \(answer.heldOut/);
  });
});

describe("its findings", () => {
  function finding(rule, { times = {}, answer = {}, input = {} }) {
    const variants = report.variants.map((each) => ({
      ...each,
      seconds: Array(7).fill(times[each.id] ?? 1),
    }));
    const changed = {
      variants,
      answer: { ...report.answer, ...answer },
      input: { ...report.input, ...input },
    };
    return study.diagnose({ ...report, ...changed }).find((each) => each.rule === rule);
  }

  it("bound the gain of a faster matrix library by Amdahl's law", () => {
    const matrix = { seconds: 0.1, matrixSeconds: 0.04, flops: 4e8 };
    const { title, evidence } = finding("matrix-share", { answer: { matrix } });
    expect(title).toMatch(/are 40% .* at most 1.67×/);
    expect(evidence).toMatch(/10.0 GFLOP\/s.*predicted to gain 1.25×.*TensorFlow does not/);
  });

  it("blame padding only if there is much, and leaving it out paid", () => {
    const input = { meanLength: 10, longest: 40 };
    expect(finding("padding", { input, times: { compiled: 2 } }).title).toMatch(
      /^75% .* gains 2.0×/,
    );
    expect(finding("padding", { input })).toBeUndefined();
    expect(
      finding("padding", { input: { ...input, longest: 11 }, times: { compiled: 2 } }),
    ).toBeUndefined();
  });

  it("blame the exchange only if workers do not pay", () => {
    const row = (variant, phases) => ({
      variant,
      phases: eachPhase((phase) => phases[phase] ?? 0),
    });
    const compared = [
      row("tuned", { forward: 8, optimiser: 2 }),
      row("parallel", { forward: 4, optimiser: 2, exchange: 4 }),
    ];
    expect(finding("serial-fraction", { answer: { compared } }).title).toMatch(
      /1.00×.* 60% .* exchange/,
    );
    expect(
      finding("serial-fraction", { answer: { compared }, times: { tuned: 1.8 } }),
    ).toBeUndefined();
  });

  it("advise stopping early only after an early peak", () => {
    const peakingIn = (peak) => {
      const heldOut = report.answer.heldOut.map((point, epoch) => ({
        ...point,
        seconds: epoch,
        accuracy: epoch === peak ? 0.8 : 0.6,
      }));
      return finding("needless-epochs", { answer: { heldOut, seconds: 8 } });
    };
    expect(peakingIn(2).title).toBe(
      "Dev accuracy peaked in epoch 2 of 8; the rest took 75% of the time",
    );
    expect(peakingIn(7)).toBeUndefined();
  });
});

it.each([
  ["labelled sentences", tsv(reviews(20, 1)), "cnn"],
  ["the same with commas", tsv(reviews(20, 1)).replace(/(.*)\t(.*)/g, '"$2",$1'), "cnn"],
  [
    "prose",
    reviews(20, 1)
      .map(({ sentence }) => sentence)
      .join("\n"),
    "bert",
  ],
  ["a population map", "s1\tP1\ns2\tP2\ns3\tP3\ns4\tO\n", "introgression"],
])("sends %s to the right study", async (_, text, expected) => {
  expect(choicesFor(await identify([fileOf("file", text)]))[0]?.study).toBe(expected);
});
