import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { bertFiles } from "../../../scripts/samples/reviews.mjs";
import { hasShared, shared } from "../../../test/support/fixtures";
import { runStudy } from "../../../test/support/in-process";
import { toyArchitecture } from "../../domains/training/bert/size";
import { sizeQuestion } from "../../domains/training/bert/too-large";
import { shareable } from "../../session/links/share";
import { study } from "./study";

const SHAPE = {
  hidden_size: 16,
  intermediate_size: 16,
  num_attention_heads: 2,
  num_hidden_layers: 1,
};
const [corpus, vocab, config] = Object.values(bertFiles(100, 1, SHAPE));
const FILES = { "secret.txt": corpus, "vocab.txt": vocab, "config.json": config };
const changed = (changes) => ({
  "config.json": JSON.stringify({ ...JSON.parse(config), ...changes }),
});
const QUICK = { steps: "30", length: "8", batch: "4", samples: "3", workers: "1" };

describe("the study bert", () => {
  it("learns, at the size that it was scaled down to, and keeps file names out of a link", async () => {
    const files = { ...FILES, ...changed({ hidden_size: 4096, intermediate_size: 16 }) };
    const report = await runStudy(files, { ...QUICK, size: "scaled-down" });
    const { heldOut } = report.answer;
    expect(report.input).toMatchObject({ layers: 1, hidden: 64, cased: false });
    expect(report.caveats.join()).toContain("1 layer of width 4096");
    expect(report.variants.slice(0, 2).map(({ id, agrees }) => [id, agrees])).toEqual([
      ["as-written", true],
      ["tuned", true],
    ]);
    expect(heldOut[0].loss).toBeCloseTo(Math.log(report.input.vocabulary), 0.5);
    expect(heldOut.at(-1).loss).toBeLessThan(heldOut[0].loss - 0.3);
    expect(JSON.stringify(report)).toContain("secret");
    expect(JSON.stringify(shareable(report, study))).not.toContain("secret");
  });

  it.each([
    [
      "a config for fewer tokens",
      changed({ vocab_size: 50 }),
      /^config.json, vocab_size: it is 50, but the vocabulary vocab.txt has \d+ tokens/,
    ],
    ["a config for more tokens", changed({ vocab_size: 30522 }), /vocab_size: it is 30,522, but/],
    [
      "heads that do not divide the width",
      changed({ num_attention_heads: 3 }),
      /hidden_size: 16 cannot be split among 3/,
    ],
    [
      "a missing field",
      changed({ intermediate_size: undefined }),
      /intermediate_size: it must be a whole number above 0, but it is missing/,
    ],
    [
      "a negative size",
      changed({ hidden_size: -4 }),
      /hidden_size: it must be a whole number above 0, not -4/,
    ],
    [
      "an unknown activation",
      changed({ hidden_act: "swish" }),
      /hidden_act: it must be one of gelu.*, not "swish"/,
    ],
    [
      "NaN",
      { "config.json": config.replace("16", "NaN") },
      /^config.json, hidden_size: NaN is not a number/,
    ],
    [
      "broken JSON",
      { "config.json": config.replace("2,", "2") },
      /^config.json, line 5: this is not valid JSON/,
    ],
    [
      "no [MASK]",
      { "vocab.txt": vocab.replace("[MASK]", "[mask]") },
      /^vocab.txt: .* lacks "\[MASK\]"/,
    ],
    [
      "text in another script",
      { "secret.txt": "это совсем другой язык ".repeat(99) },
      /100% of the tokens are \[UNK\]/,
    ],
    ["too little text", { "secret.txt": "the film is warm." }, /5 tokens are too few/],
    [
      "a model too large",
      changed({ hidden_size: 4096, num_hidden_layers: 24 }),
      /^config.json: this model \(24 layers of width 4096.*too large for this machine.*size=scaled-down/,
    ],
  ])("names the cause of %s", async (_, files, message) => {
    await expect(runStudy({ ...FILES, ...files }, QUICK)).rejects.toThrow(message);
  });

  it("asks for what is missing", async () => {
    await expect(runStudy({ "a.txt": corpus })).rejects.toThrow(
      /also takes a WordPiece vocabulary/,
    );
    await expect(runStudy({ "vocab.txt": vocab })).rejects.toThrow(/also takes text to learn from/);
  });

  it("judges a model that fits the memory by the machine's speed", async () => {
    const architecture = { ...toyArchitecture(1000), layers: 4, hidden: 256 };
    const ask = (rate, size) =>
      sizeQuestion(
        "c",
        { architecture, length: 32, batch: 16 },
        { steps: 200, size },
        async () => rate,
      );
    expect(await ask(1e10)).toBeNull();
    expect((await ask(1e8))?.message).toMatch(/predicted to take .* size=as-given/);
    expect(await ask(1e8, "as-given")).toBeNull();
  });

  it.skipIf(!hasShared)(
    "offers a smaller model than NorBERT, whose vocabulary holds a zero byte",
    async () => {
      const names = [
        "corpus/bokmaal_dev.txt",
        "norwegian_wordpiece_vocab_30k.txt",
        "norbert_config.json",
      ];
      const files = Object.fromEntries(
        names.map((name) => [name, readFileSync(shared(`text/${name}`))]),
      );
      await expect(runStudy(files)).rejects.toThrow(
        /12 layers of width 768.*too large.*2 layers of width 64/,
      );
    },
  );
});
