import { useId, useRef, type ReactNode } from "react";
import styles from "./kit.module.css";

/** Seldom used buttons, behind one. The browser closes it on Escape or a click elsewhere. */
export function Menu({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  function place(button: HTMLElement): void {
    const { bottom, right } = button.getBoundingClientRect();
    list.current?.style.setProperty("inset", `${bottom + 4}px ${innerWidth - right}px auto auto`);
  }
  return (
    <>
      <button
        type="button"
        popoverTarget={id}
        onClick={({ currentTarget }) => place(currentTarget)}
      >
        {label}
      </button>
      <div ref={list} id={id} popover="auto" className={styles.menu}>
        {children}
      </div>
    </>
  );
}
