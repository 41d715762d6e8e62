import type { ReactNode } from "react";
import { CopyButton } from "./CopyButton";
import styles from "./kit.module.css";

export function Code({ text }: { text: string }): ReactNode {
  return (
    <div className={styles.code}>
      <pre tabIndex={0}>
        <code>{text}</code>
      </pre>
      <CopyButton text={text} />
    </div>
  );
}
