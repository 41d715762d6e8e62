import type { Recognise } from "../runner";

export const recognise: Recognise = ({ text }) =>
  /^\s*\{\s*"whyslowRecording"\s*:/.test(text)
    ? { role: "recording", confidence: "certain" }
    : null;
