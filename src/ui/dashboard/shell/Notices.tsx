import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { parameterIn } from "../../../report/format";
import { STUDIES } from "../../../studies/table";
import { awaitFiles } from "../../state/open";
import { hideMessage, usePage } from "../../state/page";
import { editSettings } from "../../state/settings-dialog";
import { browse } from "./DropZone";
import styles from "./shell.module.css";

interface BannerProps {
  role: "alert" | "status";
  message: string;
  onHide(): void;
  children?: ReactNode;
}

function Banner({ role, message, onHide, children }: BannerProps): ReactNode {
  return (
    <div className={styles.banner} data-role={role}>
      <div>
        <p role={role}>{message}</p>
        {children}
      </div>
      <button type="button" aria-label="Hide this message" onClick={onHide}>
        ×
      </button>
    </div>
  );
}

/** What went wrong, and what the page is waiting for. */
export function Notices(): ReactNode {
  const { error, refused, awaited, isCancelled, showsOlder } = usePage(
    useShallow(({ error, refused, awaited, phase, shown, run }) => ({
      error,
      refused,
      awaited,
      isCancelled: phase === "cancelled",
      showsOlder: shown !== null && run === null,
    })),
  );
  return (
    <>
      {(error || isCancelled) && (
        <Banner
          role={error ? "alert" : "status"}
          message={error ?? "Cancelled."}
          onHide={hideMessage}
        >
          {showsOlder && <small>The Report below is the last one that finished.</small>}
          {error && refused && parameterIn(error) && (
            <button
              type="button"
              onClick={() => editSettings({ request: refused, problem: error })}
            >
              Put it right
            </button>
          )}
        </Banner>
      )}
      {awaited && (
        <Banner
          role="status"
          message={`${STUDIES[awaited.study].title}: drop or paste your files, and they will run with your settings.`}
          onHide={() => awaitFiles(null)}
        >
          <button type="button" onClick={() => browse()}>
            Choose them
          </button>
        </Banner>
      )}
    </>
  );
}
