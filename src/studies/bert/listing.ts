import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Training a toy BERT",
  reads: {
    what: "A corpus",
    formats: "text files or a folder, with a WordPiece vocabulary and a BERT config",
  },
  samples: [
    {
      question: "Where does a transformer's training step go?",
      detail: "A toy BERT, trained on generated text",
      files: ["reviews.corpus.txt", "reviews.vocab.txt", "reviews.bert_config.json"],
      settings: { steps: "300", length: "8", batch: "32" },
    },
  ],
};
