import { useEffect, useRef, type KeyboardEvent, type RefObject } from "react";
import { panned, WHOLE, zoomed, type Range } from "../../kit/range";
import type { Direction } from "./track";

export const KEY_HELP =
  "A/D pans, pinch, Ctrl+scroll or +/− zooms, 0 resets. Arrows walk the frames; Enter or a double click fits one.";

const DIRECTIONS: Record<string, Direction> = {
  ArrowUp: "parent",
  ArrowDown: "child",
  ArrowLeft: "previous",
  ArrowRight: "next",
};

const MOVES: Record<string, (range: Range) => Range> = {
  "+": (range) => zoomed(range, 1.6),
  "=": (range) => zoomed(range, 1.6),
  w: (range) => zoomed(range, 1.6),
  "-": (range) => zoomed(range, 1 / 1.6),
  s: (range) => zoomed(range, 1 / 1.6),
  a: (range) => panned(range, -0.2),
  d: (range) => panned(range, 0.2),
  0: () => WHOLE,
};

export interface Controls {
  move(change: (range: Range) => Range): void;
  step(direction: Direction): void;
  fit(): void;
  mark(): void;
  /** Returns whether there was anything to clear. */
  clear(): boolean;
}

export function handleKey(event: KeyboardEvent, controls: Controls): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { key } = event;
  if (DIRECTIONS[key]) controls.step(DIRECTIONS[key]);
  else if (MOVES[key.toLowerCase()]) controls.move(MOVES[key.toLowerCase()]);
  else if (key === "Enter") controls.fit();
  else if (key.toLowerCase() === "r") controls.mark();
  else if (key !== "Escape" || !controls.clear()) return;
  event.preventDefault();
}

/** A plain vertical scroll is left to the page. React's own wheel handler cannot prevent the rest. */
export function useWheel(ref: RefObject<HTMLElement | null>, move: Controls["move"]): void {
  const latest = useRef(move);
  useEffect(() => void (latest.current = move));
  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    const onWheel = (event: WheelEvent): void => {
      const { deltaX, deltaY, offsetX } = event;
      const width = element.clientWidth;
      if (event.ctrlKey || event.metaKey) {
        const factor = Math.exp(-Math.max(-50, Math.min(50, deltaY)) / 100);
        latest.current((range) => zoomed(range, factor, offsetX / width));
      } else if (event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) {
        latest.current((range) => panned(range, (deltaX || deltaY) / width));
      } else return;
      event.preventDefault();
    };
    element.addEventListener("wheel", onWheel, { passive: false });
    return () => element.removeEventListener("wheel", onWheel);
  }, [ref]);
}
