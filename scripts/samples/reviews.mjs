// Generated reviews for the training studies. A small grammar writes each one, and its label is the
// opinion that the grammar was asked for. Run this file to write the samples again.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { seededRandom } from "./random.mjs";

const words = (text) => text.split(" ");
const PARTS = words(
  "film story plot cast script score ending opening dialogue acting direction editing camera pacing humour sequel hero villain setting premise",
);
const OPINIONS = [
  words("dull clumsy tedious shallow lifeless muddled stale tiresome hollow careless bland crude"),
  words("warm clever gripping moving lively graceful fresh charming honest careful vivid witty"),
];
const DEGREES = words("quite rather really truly often mostly plainly oddly");
const ASIDES = [
  "to be fair",
  "on a second viewing",
  "for all the talk",
  "as my neighbour said on the way home",
  "from the first scene to the last",
  "even on a small screen late at night",
  "whatever the posters outside may have promised",
];
/** So that, as with real reviews, no model can get them all right. */
const FLIPPED = 0.08;

export function reviews(count, seed) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  function clause(opinion) {
    const negated = random() < 0.2;
    const degree = negated ? "not " : random() < 0.5 ? `${pick(DEGREES)} ` : "";
    return `the ${pick(PARTS)} is ${degree}${pick(OPINIONS[negated ? 1 - opinion : opinion])}`;
  }
  return Array.from({ length: count }, () => {
    const opinion = Number(random() < 0.5);
    const parts = [clause(opinion)];
    while (parts.length < 5 && random() < 0.45) {
      parts.push(`${pick(ASIDES)}`, `and ${clause(opinion)}`);
    }
    if (random() < 0.3) parts.unshift(pick(ASIDES));
    return { sentence: `${parts.join(", ")}.`, label: random() < FLIPPED ? 1 - opinion : opinion };
  });
}

export function labelledTsv(rows) {
  const lines = rows.map(
    ({ label, sentence }) => `${["negative", "positive"][label]}\t${sentence}\n`,
  );
  return `label\tsentence\n${lines.join("")}`;
}

/** Words that end in -ly or -ing come in two pieces. */
function wordPieces(text) {
  const pieces = text
    .match(/\w+|\S/g)
    .flatMap((word) => word.replace(/(?<=...)(ly|ing)$/, " ##$1").split(" "));
  return ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ...new Set(pieces.toSorted())];
}

export function bertFiles(sentences, seed, shape) {
  const corpus = reviews(sentences, seed)
    .map(({ sentence }) => `${sentence}\n`)
    .join("");
  const vocabulary = wordPieces(corpus);
  const config = { ...shape, hidden_act: "gelu", vocab_size: vocabulary.length };
  return {
    "reviews.corpus.txt": corpus,
    "reviews.vocab.txt": `${vocabulary.join("\n")}\n`,
    "reviews.bert_config.json": `${JSON.stringify(config, null, 2)}\n`,
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const shape = {
    hidden_size: 32,
    initializer_range: 0.1,
    intermediate_size: 64,
    num_attention_heads: 2,
    num_hidden_layers: 2,
  };
  const files = {
    "reviews.train.tsv": labelledTsv(reviews(640, 1)),
    "reviews.dev.tsv": labelledTsv(reviews(160, 2)),
    ...bertFiles(800, 3, shape),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(`public/samples/${name}`, text);
}
