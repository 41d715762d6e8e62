import { lazy, Suspense, type ReactNode } from "react";
import { usePage } from "../state/page";
import { Boundary } from "./shell/Boundary";
import { DropZone } from "./shell/DropZone";
import { Header } from "./shell/Header";
import styles from "./shell/shell.module.css";
import { Status } from "./shell/Status";
import { Welcome } from "./shell/Welcome";

const Dashboard = lazy(() => import("./Dashboard"));

export function App(): ReactNode {
  const phase = usePage((state) => state.phase);
  const shown = usePage((state) => state.shown);
  const hasWork = usePage((state) => state.request !== null) || shown !== null;
  return (
    <DropZone>
      <Header showOpen={hasWork} />
      <main className={styles.main} data-state={phase}>
        <Status />
        <Boundary resetOn={shown}>
          {hasWork ? (
            <Suspense>
              <Dashboard />
            </Suspense>
          ) : (
            <Welcome />
          )}
        </Boundary>
      </main>
    </DropZone>
  );
}
