import type { Answer } from "../../domains/genetics/answer";
import type { Params } from "../../domains/genetics/params";
import type { Report, StudyParts } from "../../report/schema";
import { forFullLink } from "./link-answer";
import type { Input } from "./schemas";
import { inflatingShare } from "./summary";
import { withoutSampleNames } from "./without-samples";

export function forLink<
  Parts extends StudyParts & { input: Input; params: Params; answer: Answer },
>(report: Report<Parts>): Report<Parts> {
  const { params, answer, caveats } = withoutSampleNames(report);
  return {
    ...report,
    caveats,
    params: { ...params, dataset: undefined },
    input: { ...report.input, inflating: inflatingShare(report) },
    answer: forFullLink(answer),
  };
}
