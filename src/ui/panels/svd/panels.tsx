import { useMemo, type ReactNode } from "react";
import { toTsv } from "../../../document/delimited";
import type { Parts } from "../../../studies/svd/study";
import { DownloadButton } from "../../kit/DownloadButton";
import { Footnote } from "../../kit/Footnote";
import { Plot } from "../../kit/Plot";
import { useTheme } from "../../kit/theme";
import { Toolbar } from "../../kit/Toolbar";
import { AnswerView } from "../answer-panel";
import { BENCHMARK_PANELS, type PanelProps, type StudyPanel } from "../props";
import { spectrumFigure } from "./spectrum-figure";

function Spectrum({ answer, source }: PanelProps<Parts>): ReactNode {
  const theme = useTheme();
  const figure = useMemo(() => spectrumFigure(answer, theme), [answer, theme]);
  const rows = answer.singular_values?.map((value) => [value]);
  return (
    <>
      {rows && (
        <Toolbar>
          <DownloadButton
            name="whyslow-singular-values.tsv"
            text={() => toTsv([["singular_value"], ...rows])}
          >
            Download TSV
          </DownloadButton>
        </Toolbar>
      )}
      {answer.rank > 0 && <Plot label="Singular values" figure={figure} />}
      <Footnote>{source.study.present(answer).lead.join(" ")}</Footnote>
    </>
  );
}

export const PANELS: StudyPanel<Parts>[] = [
  { id: "accuracy", title: "Accuracy", region: "main", Content: AnswerView },
  { id: "answer", title: "Singular values", region: "right", fills: true, Content: Spectrum },
];
export const EXPECTED = [...BENCHMARK_PANELS, "accuracy", "roofline"];
