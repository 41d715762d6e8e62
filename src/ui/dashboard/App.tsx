import { lazy, Suspense, type ReactNode } from "react";
import { hasResults, usePage } from "../state/page";
import { useSettingsDialog } from "../state/settings-dialog";
import { Boundary } from "./shell/Boundary";
import { DropZone } from "./shell/DropZone";
import { Notices } from "./shell/Notices";
import styles from "./shell/shell.module.css";
import { TopBar } from "./shell/TopBar";
import { Welcome } from "./shell/Welcome";

const SettingsDialog = lazy(() => import("./SettingsDialog"));
const Dashboard = lazy(() => import("./Dashboard"));

export function App(): ReactNode {
  const phase = usePage((state) => state.phase);
  const shown = usePage((state) => state.shown);
  const hasWork = usePage(hasResults);
  const { subject } = useSettingsDialog();
  return (
    <DropZone>
      <TopBar />
      <main className={styles.main} data-state={phase}>
        <Notices />
        <Boundary resetOn={shown}>
          <Suspense>{hasWork ? <Dashboard /> : <Welcome />}</Suspense>
        </Boundary>
      </main>
      <Boundary resetOn={subject}>
        <Suspense>{subject && <SettingsDialog subject={subject} />}</Suspense>
      </Boundary>
    </DropZone>
  );
}
