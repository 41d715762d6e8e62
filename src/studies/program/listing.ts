import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Your Python program",
  reads: { what: "Recordings of Python", formats: "from whyslow.pyz" },
  samples: [
    {
      name: "replicates",
      title: "Recorded: introgression",
      question: "Why are five simple statistics so slow?",
      detail: "A recording of our script that simulates replicates and computes five statistics",
      files: ["replicates.whyslow"],
    },
    {
      name: "moving_average",
      title: "Recorded: a PyTorch loop",
      question: "Why is a moving average so slow?",
      detail: "A recording of our moving average of 1,000 price paths, made on a CPU",
      files: ["moving_average.whyslow"],
    },
    {
      name: "eeg_lengths",
      title: "Recorded: h5py look-ups",
      question: "Why does reading a shape take so long?",
      detail: "A recording of our script, on a file with the name heap of a million subjects",
      files: ["eeg_lengths.whyslow"],
    },
  ],
};
