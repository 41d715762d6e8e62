import { median } from "../../analysis/statistics";
import { formatSeconds } from "../../report/format";
import type { Summary } from "../summary";

export const summary: Summary = {
  figures: ({ variants }) =>
    variants.map(({ job, seconds }) => ({ value: formatSeconds(median(seconds)), label: job })),
};
