import type { ReactNode } from "react";
import { formatAmount } from "../../../report/format";
import { chosenRoot, rootsOf, type Root } from "../../../session/view/flame";
import type { Source } from "../../../session/view/source";
import { parseStretch } from "../../../session/view/view";
import { useView } from "../../state/view";
import { useFlameView } from "./useFlame";

function Options({ label, roots }: { label: string; roots: readonly Root[] }): ReactNode {
  return (
    roots.length > 0 && (
      <optgroup label={label}>
        {roots.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </optgroup>
    )
  );
}

/** Which calls the flame graph and the functions cover: a range of the timeline, or one variant. */
export function ScopeControls({ source }: { source: Source }): ReactNode {
  const view = useFlameView();
  const range = parseStretch(view.range);
  const roots = rootsOf(source);
  if (range) {
    const [from, length] = [range[0], range[1] - range[0]].map((time) =>
      formatAmount(time, source.results.unit),
    );
    return (
      <button
        type="button"
        aria-pressed
        title="Leave the range"
        onClick={() => useView.setState({ range: "", part: "" })}
      >
        Range: {length} from {from} <span aria-hidden>×</span>
      </button>
    );
  }
  return (
    roots.length > 1 && (
      <select
        aria-label="Variant"
        value={chosenRoot(roots, view)?.name}
        onChange={({ target }) => useView.setState({ variant: target.value, before: "", part: "" })}
      >
        <Options label="Yours" roots={roots.filter(({ isYours }) => isYours)} />
        <Options label="Demonstration" roots={roots.filter(({ isYours }) => !isYours)} />
      </select>
    )
  );
}
