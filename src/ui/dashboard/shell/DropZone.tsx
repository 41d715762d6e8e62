import { useEffect, useState, type DragEvent, type ReactNode } from "react";
import { openFiles, openText } from "../../state/open";
import { droppedFiles } from "./dropped-files";
import styles from "./shell.module.css";

const INPUT_ID = "files";

/** What the file picker was last opened for. */
let receive: (files: File[]) => void = openFiles;

export function browse(onFiles: typeof receive = openFiles): void {
  receive = onFiles;
  document.getElementById(INPUT_ID)?.click();
}

function carriesFiles(event: DragEvent): boolean {
  return event.dataTransfer.types.includes("Files");
}

function onPaste({ target, clipboardData }: ClipboardEvent): void {
  if (!clipboardData || (target as Element).closest?.("input, textarea, dialog")) return;
  // A spreadsheet puts a picture of its cells on the clipboard as well as their text.
  const text = clipboardData.getData("text/plain");
  const files = [...clipboardData.files].filter(({ type }) => !type.startsWith("image/"));
  if (files.length > 0) openFiles(files);
  else openText(text);
}

/** The whole page takes a drop or a paste. */
export function DropZone({ children }: { children: ReactNode }): ReactNode {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  }, []);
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
        openFiles(droppedFiles(event.dataTransfer));
      }}
    >
      <input
        id={INPUT_ID}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          if (target.files?.length) receive([...target.files]);
          receive = openFiles;
          // Otherwise choosing the same file again would do nothing.
          target.value = "";
        }}
      />
      {children}
      {hovering && <div className={styles.dropHint}>Drop to open. Nothing is uploaded.</div>}
    </div>
  );
}
