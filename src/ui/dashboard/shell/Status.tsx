import type { ReactNode } from "react";
import { usePage } from "../../state/page";
import styles from "./shell.module.css";

export function Status(): ReactNode {
  const error = usePage((state) => state.error);
  const cancelled = usePage((state) => state.phase === "cancelled");
  const showsOlder = usePage((state) => state.shown !== null && state.phase !== "running");
  if (!error && !cancelled) return null;
  return (
    <div className={styles.banner} role={error ? "alert" : "status"}>
      <p>{error ?? "Cancelled."}</p>
      {showsOlder && <small>The Report below is the last one that finished.</small>}
    </div>
  );
}
