import type { Recognise } from "../claims";

export const recognise: Recognise = ({ kind, text }) => {
  if (kind === "vcf") return { role: "genotypes", strength: "certain" };
  if (kind === "hdf5") return { role: "genotypes", strength: "possible" };
  if (kind !== "text") return null;
  const pairs = text
    .split(/[\r\n]+/, 20)
    .filter((line) => /^\S+[\s,;]+[^\s\d.+-]\S*\s*$/.test(line));
  return { role: "population map", strength: pairs.length >= 4 ? "likely" : "possible" };
};
