import { useMemo, type ReactNode } from "react";
import { toTsv } from "../../../report/table";
import { Card } from "../../../widgets/Card";
import { download } from "../../../widgets/download";
import type { PanelProps } from "../../../widgets/panel";
import { Plot } from "../../../widgets/Plot";
import { SectionView } from "../../../widgets/SectionView";
import { useTheme } from "../../../widgets/theme";
import type { Answer } from "../answer";
import { study } from "../study";
import { spectrumFigure } from "./spectrum-figure";

export function Panel({ report }: PanelProps): ReactNode {
  const answer = report.answer as Answer;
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
