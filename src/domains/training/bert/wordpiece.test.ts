import fc from "fast-check";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { hasShared, shared, sharedJson } from "../../../../test/support/fixtures";
import { readVocabulary } from "./vocabulary";
import { tokeniser } from "./wordpiece";

const SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"];

function piecesWith(words, end = "\n") {
  const tokens = [...SPECIAL, ...words];
  const tokenise = tokeniser(readVocabulary("vocab.txt", tokens.join(end)));
  return (text) => tokenise(text).map((id) => tokens[id]);
}

describe("WordPiece", () => {
  it.each(["\n", "\r\n", "\r"])("takes the longest piece first (lines end in %j)", (end) => {
    const pieces = piecesWith(["un", "##a", "##aff", "##able", ",", "$"], end);
    expect(pieces("unaffable,$un unx").join(" ")).toBe("un ##aff ##able , $ un [UNK]");
  });

  it("drops case and accents only where the vocabulary has none", () => {
    expect(piecesWith(["pa", "på", "På"])("På")).toEqual(["På"]);
    expect(piecesWith(["pa", "på"])("På")).toEqual(["på"]);
    expect(piecesWith(["pa"])("På")).toEqual(["pa"]);
  });

  it("splits Chinese characters, drops invisible ones, and gives up on a word over 100 letters", () => {
    const pieces = piecesWith(["東", "a", "##a"]);
    expect(pieces("a東a\u00ADa\u00A0a")).toEqual(["a", "東", "a", "##a", "a"]);
    expect(pieces("a".repeat(100))).toHaveLength(100);
    expect(pieces("a".repeat(101))).toEqual(["[UNK]"]);
  });

  it("gives pieces that join up to the text", () => {
    const word = fc.stringMatching(/^[abc]{1,8}$/);
    fc.assert(
      fc.property(fc.array(word), fc.array(word), (known, words) => {
        const pieces = piecesWith([..."abc", ...known].flatMap((each) => [each, `##${each}`]));
        expect(pieces(words.join(" \t")).join(" ").replaceAll(" ##", "")).toBe(words.join(" "));
      }),
    );
  });

  it.skipIf(!hasShared)("gives the ids of Python's tokenizers on Norwegian", () => {
    const text = (name) => readFileSync(shared(`text/${name}`), "utf8");
    const vocabulary = readVocabulary("vocab", text("norwegian_wordpiece_vocab_30k.txt"));
    const tokenise = tokeniser(vocabulary);
    const { cases, bokmaal_dev_tokens: count } = sharedJson("text/wordpiece.expected.json");
    expect(vocabulary.size).toBe(32_922);
    expect(cases.map((each) => tokenise(each.text))).toEqual(cases.map(({ ids }) => ids));
    expect(tokenise(text("corpus/bokmaal_dev.txt"))).toHaveLength(count);
  });
});
