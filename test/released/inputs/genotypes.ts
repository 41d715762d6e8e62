import { lines, matrixOf, randomGenotypes, transposed } from "../../support/encodings";

export const QUARTET = randomGenotypes(1, { samples: 8, sites: 120 });

/** Four trios, with missing calls, and names beyond ASCII. */
export const FIVE_POPULATIONS = randomGenotypes(2, {
  samples: 10,
  sites: 200,
  missing: 0.1,
  populations: ["Málaga", "Zürich", "Åland", "Nîmes", "Outgroup"],
});

/** Six replicates in the format of ms, with gene flow or without. */
export function replicates(hasGeneFlow: boolean) {
  const flow = hasGeneFlow ? " -es 0.1 2 0.9 -ej 0.1 5 3" : "";
  const command = `ms 8 6 -t 5 -r 1 1000 -I 4 2 2 2 2${flow} -ej 1 2 1 -ej 2 3 1 -ej 3 4 1`;
  const blocks = [1, 2, 3, 4, 5, 6].map((seed) => {
    const sites = matrixOf(
      randomGenotypes(seed + (hasGeneFlow ? 10 : 0), { samples: 4, sites: 30 }),
    );
    const positions = sites.map((_, site) => ((site + 1) / 32).toFixed(5)).join(" ");
    return `\n//\nsegsites: 30\npositions: ${positions}\n${lines(transposed(sites), "")}`;
  });
  return `${command}\n1 2 3\n${blocks.join("")}`;
}
