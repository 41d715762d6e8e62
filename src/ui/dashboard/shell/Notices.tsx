import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { parameterIn } from "../../../report/format";
import { STUDIES } from "../../../studies/table";
import { awaitFiles } from "../../state/open";
import { hideMessage, usePage, type PageRequest } from "../../state/page";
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

/** The message names a parameter, or the fault may lie in one that the user gave. */
function couldBeSet({ settings }: PageRequest, message: string): boolean {
  return parameterIn(message) !== undefined || Object.values(settings).some(Boolean);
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
          {error && refused && couldBeSet(refused, error) && (
            <button
              type="button"
              onClick={() => editSettings({ request: refused, problem: error })}
            >
              Change the values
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
