import type { ReactNode } from "react";
import type { Figure } from "../kit/figure";
import { Footnote } from "../kit/Footnote";
import { Plot } from "../kit/Plot";
import { Segmented } from "../kit/Segmented";
import { useTheme } from "../kit/theme";
import { Toolbar } from "../kit/Toolbar";
import { useViewChoice } from "../state/view";
import styles from "./panels.module.css";
import { markOf } from "./roofline/roofline-figure";

interface Props {
  setting: "roofline" | "sizes";
  label: string;
  figure: Figure;
  /** Of the variants, in the order of their marks. */
  legend: readonly string[];
  remarks: readonly (string | false | null | undefined)[];
  /** The same figures as tables. */
  children: ReactNode;
}

/** A chart of variants that fills its panel, with its tables a click away. */
export function ChartOrTable({
  setting,
  label,
  figure,
  legend,
  remarks,
  children,
}: Props): ReactNode {
  const theme = useTheme();
  const [form, setForm] = useViewChoice(setting, ["chart", "table"]);
  return (
    <>
      <Toolbar>
        <Segmented
          label={`${label} as`}
          options={{ chart: "Chart", table: "Table" }}
          value={form}
          onChange={setForm}
        />
      </Toolbar>
      {form === "table" ? (
        <div
          className={styles.scrolling}
          role="group"
          aria-label={`${label} as tables`}
          tabIndex={0}
        >
          {children}
        </div>
      ) : (
        <div className={styles.keyed}>
          <Plot label={label} figure={figure} />
          <ul aria-label="Legend" tabIndex={0}>
            {legend.map((name, index) => (
              <li key={index}>
                <span style={{ color: markOf(index, theme).color }} aria-hidden>
                  {markOf(index, theme).glyph}
                </span>
                {name}
              </li>
            ))}
          </ul>
        </div>
      )}
      <Footnote>{remarks.filter(Boolean).join(" ")}</Footnote>
    </>
  );
}
