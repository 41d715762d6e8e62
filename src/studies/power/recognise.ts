import { parseMsCommand } from "../../domains/genetics/ms-command";
import type { Recognise } from "../runner";

/** Trees come first if they were asked for, and may fill all that was read. */
const REPLICATE = /^\/\/.*\s+(segsites:|time:|prob:|(\[[\d.e+]+\])?\(+\d+:)/m;

export const recognise: Recognise = ({ kind, text }) => {
  const start = kind === "text" ? text.search(REPLICATE) : -1;
  if (start < 0) return null;
  const lines = text.slice(0, start).split(/[\r\n]+/);
  const command = lines.map(parseMsCommand).find((each) => each !== null);
  const many = (command?.replicates ?? 1) > 1 || /^\/\//m.test(text.slice(start + 2));
  return {
    role: command?.geneFlow ? "alternative replicates" : "null replicates",
    confidence: many ? "certain" : "possible",
    many: true,
  };
};
