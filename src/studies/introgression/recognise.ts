import { classifyFile, stemOf } from "../../domains/genetics/detect";
import type { Recognise } from "../runner";

/** A sample for each of a trio and its outgroup. */
const SHORTEST_MAP = 4;

export const recognise: Recognise = (file) => {
  const match = classifyFile(file);
  if (!match) return null;
  if (match.role !== "population map")
    return { ...match, stem: stemOf(file.ref.name), isCompanion: match.role !== "genotypes" };
  const lines = file.text.split(/[\r\n]+/, 100).filter((line) => line.trim() !== "");
  if (lines.length >= SHORTEST_MAP) return match;
  const doubt = `no study reads this text. As a population map, it would need ${SHORTEST_MAP} lines or more, each with a sample and its population.`;
  return { ...match, doubt };
};
