import { lazy, Suspense, type ReactNode } from "react";
import { useStore } from "../kit/store";
import { session } from "../state/page";
import { Boundary } from "./shell/Boundary";
import { DropZone } from "./shell/DropZone";
import { Header } from "./shell/Header";
import styles from "./shell/shell.module.css";
import { Status } from "./shell/Status";
import { Welcome } from "./shell/Welcome";

const Workbench = lazy(() => import("./Workbench"));

export function App(): ReactNode {
  const phase = useStore(session, (state) => state.phase);
  const finished = useStore(session, (state) => state.finished);
  const hasWork = useStore(session, (state) => state.job !== null) || finished !== null;
  return (
    <DropZone>
      <Header showOpen={hasWork} />
      <main className={styles.main} data-state={phase}>
        <Status />
        <Boundary resetOn={finished}>
          {hasWork ? (
            <Suspense>
              <Workbench />
            </Suspense>
          ) : (
            <Welcome />
          )}
        </Boundary>
      </main>
    </DropZone>
  );
}
