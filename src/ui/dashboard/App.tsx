import { lazy, Suspense, type ReactNode } from "react";
import { usePage } from "../state/page";
import { Boundary } from "./shell/Boundary";
import { DropZone } from "./shell/DropZone";
import { Header } from "./shell/Header";
import styles from "./shell/shell.module.css";
import { Status } from "./shell/Status";
import { Welcome } from "./shell/Welcome";

const SettingsBar = lazy(() => import("./SettingsBar"));
const Dashboard = lazy(() => import("./Dashboard"));

export function App(): ReactNode {
  const phase = usePage((state) => state.phase);
  const shown = usePage((state) => state.shown);
  const request = usePage((state) => state.request);
  const hasWork = request !== null || shown !== null;
  return (
    <DropZone>
      <Header showOpen={hasWork} />
      <main className={styles.main} data-state={phase}>
        <Status />
        {request && (
          <Suspense>
            <SettingsBar request={request} />
          </Suspense>
        )}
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
