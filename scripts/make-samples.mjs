// Writes public/samples again. Everything is seeded.
import { writeFileSync } from "node:fs";
import { bgzf } from "./samples/bgzf.mjs";
import { simulateGenotypes } from "./samples/genotypes.mjs";

const { vcf, map } = simulateGenotypes({ sites: 10_000, perPopulation: 25, seed: 1 });
// Not .gz, which some static servers unpack on the way.
writeFileSync("public/samples/simulated.vcf.bgz", bgzf(vcf));
writeFileSync("public/samples/simulated.populations.txt", map);
