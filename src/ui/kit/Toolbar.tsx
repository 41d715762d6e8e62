import { createContext, use, type ReactNode } from "react";
import { createPortal } from "react-dom";

/** The place beside a panel's tabs. */
export const ToolbarSlot = createContext<HTMLElement | null>(null);

/** A panel's controls. They are written inside it, and shown in its header. */
export function Toolbar({ children }: { children: ReactNode }): ReactNode {
  const slot = use(ToolbarSlot);
  return slot && createPortal(children, slot);
}
