import type { ReactNode } from "react";
import { useViewSetting } from "../../state/view";

/** One search for the flame graph, the functions and the timeline. It never changes the selection. */
export function SearchBox({ onStep }: { onStep?(backwards: boolean): void }): ReactNode {
  const [search, setSearch] = useViewSetting("search");
  return (
    <input
      type="search"
      size={12}
      aria-label="Search functions"
      placeholder="Search  /"
      title={onStep && "Enter zooms to the next match"}
      value={search}
      onChange={({ target }) => setSearch(target.value)}
      onKeyDown={({ key, shiftKey }) => key === "Enter" && onStep?.(shiftKey)}
    />
  );
}
