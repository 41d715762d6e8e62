import type { Recognise } from "../runner";

const EXPORTS_VARIANTS =
  /(^|;)[ \t]*export\s*((const|let|var)\s+variants\b|\{[^}]{0,200}\bvariants\b)/m;
const SCRIPT = /^(export\s+(const|default|async|function)\b|module\.exports\b)/m;

export const recognise: Recognise = ({ kind, text }) => {
  if (kind !== "text") return null;
  if (EXPORTS_VARIANTS.test(text)) return { role: "module", confidence: "certain" };
  return SCRIPT.test(text) ? { role: "module", confidence: "likely" } : null;
};
