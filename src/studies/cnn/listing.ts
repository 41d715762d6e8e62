import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Training a sentiment CNN",
  reads: {
    what: "Labelled sentences",
    formats: "train and dev sets as TSV or CSV, plain or gzipped",
  },
  samples: [
    {
      question: "A faster matrix library left training unchanged",
      detail: "A sentiment CNN, trained on generated reviews",
      files: ["reviews.train.tsv", "reviews.dev.tsv"],
    },
  ],
};
