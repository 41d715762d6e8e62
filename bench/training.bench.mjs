// What the two models learn from real text, and where their time goes. Needs ../shared/text.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { median, python, report, run, SHARED, WHYSLOW } from "./support/measure.mjs";

const text = (name) => join(SHARED, "text", name);

function study(name, files, settings) {
  console.log(`\n${name}`);
  const flags = Object.entries(settings).flatMap((pair) => ["--set", pair.join("=")]);
  const { variants, answer } = JSON.parse(
    run([...WHYSLOW, "run", ...files, ...flags, "--json"]).stdout,
  );
  if (!variants.every(({ agrees }) => agrees)) throw new Error("The back ends disagree.");
  const step = ({ job, seconds }) => median(seconds) / Number.parseInt(job);
  for (const variant of variants) report(`${variant.label}, a step`, 1000 * step(variant), " ms");
  report("Matrix products", (100 * answer.matrix.matrixSeconds) / answer.matrix.seconds, "%");
  report(`Training with “${answer.trainedBy}”`, answer.seconds, " s");
  return { ...answer, tuned: step(variants.find(({ id }) => id === "tuned")) };
}

function besideKeras(file, ours) {
  try {
    const theirs = Number(python("bench/keras_cnn.py", file).stdout);
    report("Keras on one thread, a step", 1000 * theirs, " ms");
    report("A tuned step over Keras's", ours / theirs, "×");
  } catch (error) {
    if (!error.message.includes("No module named")) throw error;
    console.log("  Keras was not timed: PYTHON has no tensorflow.");
  }
}

const sets = ["sst2_train.tsv.gz", "sst2_dev.tsv.gz"].map(text);
const cnn = study("The CNN on SST-2, 20 epochs", sets, {});
report("Dev accuracy at the end", 100 * cnn.heldOut.at(-1).accuracy, "%", { atLeast: 72 });
report(
  "Dev accuracy at its best",
  100 * Math.max(...cnn.heldOut.map((each) => each.accuracy)),
  "%",
);
besideKeras(sets[0], cnn.tuned);

const norwegian = [
  ...readdirSync(text("corpus")).map((name) => `corpus/${name}`),
  "norwegian_wordpiece_vocab_30k.txt",
  "norbert_config.json",
].map(text);
const settings = { size: "scaled-down", steps: 100, samples: 3 };
const bert = study("NorBERT's config scaled down, 100 steps", norwegian, settings);
const [first, last] = [bert.heldOut[0].loss, bert.heldOut.at(-1).loss];
report("Held-out loss at the start", first, "");
report("Held-out loss at the end", last, "", { atMost: Number((first - 2).toFixed(2)) });
report("Guessing by frequency", bert.baseline.loss, "");
