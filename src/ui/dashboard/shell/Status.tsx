import type { ReactNode } from "react";
import { useStore } from "../../kit/store";
import { session } from "../../state/page";
import styles from "./shell.module.css";

export function Status(): ReactNode {
  const error = useStore(session, (state) => state.error);
  const cancelled = useStore(session, (state) => state.phase === "cancelled");
  const showsOlder = useStore(
    session,
    (state) => state.finished !== null && state.phase !== "running",
  );
  if (!error && !cancelled) return null;
  return (
    <div className={styles.banner} role={error ? "alert" : "status"}>
      <p>{error ?? "Cancelled."}</p>
      {showsOlder && <small>The Report below is the last one that finished.</small>}
    </div>
  );
}
