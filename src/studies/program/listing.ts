import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Your Python program",
  reads: { what: "Recordings of Python", formats: "from whyslow.pyz" },
  samples: [],
};
