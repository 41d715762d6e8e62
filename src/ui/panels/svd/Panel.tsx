import { useMemo, type ReactNode } from "react";
import { toTsv } from "../../../document/delimited";
import { study, type Parts } from "../../../studies/svd/study";
import { Card } from "../../kit/Card";
import { download } from "../../kit/download";
import { Plot } from "../../kit/Plot";
import { SectionView } from "../../kit/SectionView";
import { useTheme } from "../../kit/theme";
import type { PanelProps } from "../props";
import { spectrumFigure } from "./spectrum-figure";

export function Panel({ answer }: PanelProps<Parts>): ReactNode {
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
    <Card id="answer" title="The decomposition" controls={controls}>
      <SectionView section={study.present(answer)} />
      {answer.rank > 0 && <Plot label="Singular values" figure={figure} height={240} />}
    </Card>
  );
}
