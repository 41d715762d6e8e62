/** Seeded token ids with a pattern to learn, for timing and testing without files. */
import type { BertPlan } from "../bert/plan";
import { toyArchitecture } from "../bert/size";
import { packSentences, type CnnPlan, type Sentences } from "../cnn/plan";
import { randomFor, range, type Random } from "../model/random";

const VOCABULARY = 2000;
const RESERVED = 4;

/** Low ids are common, much as short words are. */
function word(random: Random): number {
  return RESERVED + Math.floor((VOCABULARY - RESERVED - 1) ** random()) - 1;
}

/** Sentences of 17 to 24 words, which share one width. Most words have their label's parity. */
export function generatedCnn(seed: number): CnnPlan {
  const random = randomFor(seed);
  function sentences(count: number): Sentences {
    const labels = range(count).map((index) => index % 2);
    const words = labels.map((label) =>
      range(17 + Math.floor(random() * 8)).map(() =>
        random() < 0.5 ? (word(random) & ~1) + label : word(random),
      ),
    );
    return packSentences(words, labels);
  }
  const [train, dev] = [sentences(1024), sentences(128)];
  return { train, dev, vocabulary: VOCABULARY, classes: 2, batch: 32, seed };
}

/** Two layers of width 64, on batches of 16 sequences of 32 tokens. */
export function generatedBert(seed: number): BertPlan {
  const random = randomFor(seed);
  const text = (length: number): Int32Array => Int32Array.from({ length }, () => word(random));
  return {
    architecture: toyArchitecture(VOCABULARY),
    train: text(30_000),
    heldOut: text(1000),
    special: { start: 1, end: 2, mask: 3 },
    length: 32,
    batch: 16,
    steps: 100,
    seed,
  };
}
