/** The least text that the two models will train on. */
import { seededRandom } from "../../../scripts/samples/random.mjs";
import { lines } from "../../support/encodings";

const WORDS = "the a film plot café crème was seems very rather".split(" ");

function sentences(count: number, length: number) {
  const random = seededRandom(count);
  const word = () => WORDS[Math.floor(random() * WORDS.length)];
  return Array.from({ length: count }, () => Array.from({ length }, word).join(" "));
}

/** A label and a sentence. The sentences hold what a table must quote. */
export const labelled = (count: number) =>
  sentences(count, 3).map((text, row) =>
    row % 2 ? ["réussi", `${text}, "good"`] : ["raté", `${text}; bad`],
  );

export const CORPUS = lines(sentences(60, 8).map((text) => [text]));

export const VOCABULARY = lines(
  ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ...WORDS, "##s"].map((token) => [token]),
);

export const CONFIG = JSON.stringify({
  vocab_size: 16,
  hidden_size: 8,
  intermediate_size: 8,
  num_attention_heads: 1,
  num_hidden_layers: 1,
});
