import { useRef, useState, type DOMAttributes, type PointerEvent } from "react";
import { panned, zoomed } from "../../kit/range";
import type { Zoom } from "./zoom";

interface Point {
  x: number;
  y: number;
}

/** Also where it is in the window. */
type Hover = Point & { clientX: number; clientY: number };

interface Actions {
  width: number;
  move: Zoom["move"];
  onClick(point: Point): void;
  /** If given, a drag with the mouse marks a stretch in place of panning. */
  onMark?(from: number, to: number): void;
}

/** A press that moves less than this is a click. */
const SLACK = 3;

/** Hovering, clicking, dragging and pinching. `marking` is the stretch of a drag under way, in pixels. */
export function usePointers({ width, move, onClick, onMark }: Actions): {
  hover: Hover | null;
  marking: [number, number] | null;
  handlers: DOMAttributes<HTMLElement>;
} {
  const pressed = useRef(new Map<number, number>());
  const hasMoved = useRef(false);
  const [hover, setHover] = useState<Hover | null>(null);
  const [marking, setMarking] = useState<[number, number] | null>(null);

  function onPointerMove({
    pointerId,
    pointerType,
    shiftKey,
    clientX,
    clientY,
    nativeEvent: { offsetX: x, offsetY: y },
  }: PointerEvent): void {
    const was = pressed.current.get(pointerId);
    if (was === undefined) return setHover({ x, y, clientX, clientY });
    if (!hasMoved.current && Math.abs(x - was) <= SLACK) return;
    hasMoved.current = true;
    setHover(null);
    if (onMark && pointerType !== "touch" && !shiftKey)
      return setMarking([was, Math.max(0, Math.min(width, x))]);
    pressed.current.set(pointerId, x);
    const [, other] = [...pressed.current].find(([id]) => id !== pointerId) ?? [];
    if (other === undefined) return move((range) => panned(range, (was - x) / width));
    // What lies under the other finger stays there.
    const [before, after] = [was, x].map((at) => Math.max(20, Math.abs(at - other)));
    move((range) => zoomed(range, after / before, other / width));
  }

  const handlers: DOMAttributes<HTMLElement> = {
    onPointerDown({ currentTarget, pointerId, nativeEvent }) {
      hasMoved.current = pressed.current.size > 0;
      pressed.current.set(pointerId, nativeEvent.offsetX);
      currentTarget.setPointerCapture(pointerId);
    },
    onPointerMove,
    onPointerUp({ nativeEvent: { offsetX: x, offsetY: y } }) {
      if (marking) onMark?.(Math.min(...marking), Math.max(...marking));
      else if (!hasMoved.current) onClick({ x, y });
    },
    onLostPointerCapture({ pointerId }) {
      pressed.current.delete(pointerId);
      setMarking(null);
    },
    onPointerLeave: () => setHover(null),
  };
  return { hover, marking, handlers };
}
