import { useMemo, type ReactNode } from "react";
import { toTsv } from "../../../document/delimited";
import { study, type Parts } from "../../../studies/svd/study";
import { Toolbar } from "../../kit/Toolbar";
import { download } from "../../kit/download";
import { Plot } from "../../kit/Plot";
import { SectionView } from "../../kit/SectionView";
import { useTheme } from "../../kit/theme";
import { BENCHMARK_PANELS, type PanelProps, type StudyPanel } from "../props";
import { spectrumFigure } from "./spectrum-figure";

function Answer({ answer }: PanelProps<Parts>): ReactNode {
  const theme = useTheme();
  const figure = useMemo(() => spectrumFigure(answer, theme), [answer, theme]);
  const rows = answer.singular_values?.map((value) => [value]);
  const controls = rows && (
    <button
      type="button"
      onClick={() =>
        download(
          "whyslow-singular-values.tsv",
          toTsv([["singular_value"], ...rows]),
          "text/tab-separated-values",
        )
      }
    >
      Download TSV
    </button>
  );
  return (
    <>
      <Toolbar>{controls}</Toolbar>
      <SectionView section={study.present(answer)} />
      {answer.rank > 0 && <Plot label="Singular values" figure={figure} height={240} />}
    </>
  );
}

export const PANELS: StudyPanel<Parts>[] = [
  { id: "answer", title: "The decomposition", region: "right", Content: Answer },
];
export const EXPECTED = BENCHMARK_PANELS;
