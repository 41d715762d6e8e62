import type { Recognise } from "../runner";

const SENTENCE = /\p{L}\S* +\S*\p{L}\S* +\S*\p{L}/u;
const LABEL = /^[\p{L}\p{M}\d_+. -]{1,30}$/u;

/** Whether most lines hold a sentence, and at one end one of a few short labels. */
function isLabelled(lines: string[], delimiter: string): boolean {
  return [0, -1].some((end) => {
    const labels = lines
      .filter((line) => line.includes(delimiter) && SENTENCE.test(line.slice(0, 300)))
      .map((line) => line.split(delimiter).at(end)!.replaceAll('"', "").trim())
      .filter((label) => LABEL.test(label));
    const few = new Set(labels).size <= Math.max(3, labels.length / 3);
    return labels.length > Math.max(3, 0.6 * lines.length) && few;
  });
}

export const recognise: Recognise = ({ kind, text }) => {
  if (kind !== "text") return null;
  const lines = text.split(/[\r\n]+/, 100).filter((line) => line.trim() !== "");
  const likely = ["\t", ",", ";"].some((delimiter) => isLabelled(lines, delimiter));
  return { role: "labelled sentences", confidence: likely ? "likely" : "if asked", many: true };
};
