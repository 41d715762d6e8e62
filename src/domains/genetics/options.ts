import { formatParameter } from "../../report/format";

/** For the options that messages name. A form must use the same words. */
export const OPTION_TITLES = {
  length: "Sequence length",
  dxy: "dXY over",
  zeroDepth: "Calls with DP=0",
  splitSites: "Split sites",
  maleX: "Males on X",
  spellings: "Other spellings",
  window: "Window",
  windowUnit: "Window unit",
  orientation: "Matrix",
  dataset: "Dataset",
  filter: "FILTER column",
  phased: "Phased",
  maxPairs: "Most pairs",
};

export function formatOption(name: keyof typeof OPTION_TITLES, value?: string): string {
  return formatParameter(OPTION_TITLES[name], name, value);
}
