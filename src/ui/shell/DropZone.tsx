import { useState, type DragEvent, type ReactNode } from "react";
import { openFiles } from "../session/actions";
import styles from "./shell.module.css";

const INPUT_ID = "files";

export function browse(): void {
  document.getElementById(INPUT_ID)?.click();
}

function carriesFiles(event: DragEvent): boolean {
  return event.dataTransfer.types.includes("Files");
}

/** The whole page takes a drop. */
export function DropZone({ children }: { children: ReactNode }): ReactNode {
  const [hovering, setHovering] = useState(false);
  return (
    <div
      className={styles.dropZone}
      onDragOver={(event) => {
        if (!carriesFiles(event)) return;
        event.preventDefault();
        setHovering(true);
      }}
      onDragLeave={(event) => setHovering(event.relatedTarget !== null)}
      onDrop={(event) => {
        if (!carriesFiles(event)) return;
        event.preventDefault();
        setHovering(false);
        openFiles([...event.dataTransfer.files]);
      }}
    >
      <input
        id={INPUT_ID}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          openFiles([...(target.files ?? [])]);
          // Otherwise choosing the same file again would do nothing.
          target.value = "";
        }}
      />
      {children}
      {hovering && <div className={styles.dropHint}>Drop to open. Nothing is uploaded.</div>}
    </div>
  );
}
