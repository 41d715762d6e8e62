import { useEffect, useMemo, useRef, useState, type ReactNode } from "react";
import { formatCount } from "../../report/format";
import { linkFragment, shareable } from "../../studies/share";
import type { Study } from "../../studies/study";
import { CopyButton } from "../../widgets/CopyButton";
import { download } from "../../widgets/download";
import { permalink } from "../session/address";
import type { Finished } from "../session/state";
import styles from "./report.module.css";

const PUBLIC_ADDRESS = "whyslow-public-address";

function useStoredText(key: string): [string, (text: string) => void] {
  const attempt = <T,>(work: () => T): T | null => {
    try {
      return work();
    } catch {
      // Storage can be switched off; the text then lasts until the dialog closes.
      return null;
    }
  };
  const [text, setText] = useState(() => attempt(() => localStorage.getItem(key)) ?? "");
  return [
    text,
    (next) => {
      setText(next);
      attempt(() => localStorage.setItem(key, next));
    },
  ];
}

function LinkRow({ name, about, link }: { name: string; about: string; link: string }): ReactNode {
  return (
    <div className={styles.link}>
      <label>
        <span>
          <strong>{name}</strong>{" "}
          <small>{link && `${formatCount(link.length)} characters. ${about}`}</small>
        </span>
        <input readOnly aria-label={name} value={link} onFocus={({ target }) => target.select()} />
      </label>
      <CopyButton text={link} />
    </div>
  );
}

interface Props {
  finished: Finished;
  study: Study;
  onClose(): void;
}

export function ShareDialog({ finished: { report, fragment }, study, onClose }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [short, setShort] = useState("");
  const [address, setAddress] = useStoredText(PUBLIC_ADDRESS);
  useEffect(() => dialog.current?.showModal(), []);
  useEffect(() => void linkFragment(report, study, "short").then(setShort), [report, study]);

  const shared = useMemo(() => shareable(report, study), [report, study]);
  const preview = useMemo(() => {
    const { tree, lanes, frames, ...rest } = shared;
    const spans = `${formatCount(tree.frame.length)} frames and ${lanes.length} lanes, all times and counts`;
    return JSON.stringify({ ...rest, frames, spans }, null, 1);
  }, [shared]);
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const base = isLoopback && /^https?:\/\/\S+$/.test(address.trim()) ? address.trim() : undefined;

  return (
    <dialog ref={dialog} className={styles.share} onClose={onClose} aria-labelledby="share-title">
      <h2 id="share-title">Share this Report</h2>
      <p>
        The Report is in the link itself, and no server sees it. A link holds the timings, the
        findings, a description of this machine, the view, and {study.linkHolds}. It never holds
        your data or the names of your files.
      </p>
      <LinkRow
        name="Short link"
        about="For chat: no timeline, and a pruned flame graph."
        link={short && permalink(short, base)}
      />
      <LinkRow
        name="Full link"
        about="Some chat tools cut links this long."
        link={permalink(fragment, base)}
      />
      {isLoopback && (
        <label className={styles.address}>
          <span>
            This address works only for people who run whyslow themselves. For others, save a file,
            or give the address of a public copy of the app:
          </span>
          <input
            type="url"
            placeholder="https://…"
            value={address}
            onChange={({ target }) => setAddress(target.value)}
          />
        </label>
      )}
      <details>
        <summary>See exactly what the link holds</summary>
        <textarea readOnly rows={12} aria-label="What the link holds" value={preview} />
      </details>
      <form method="dialog">
        <button
          type="button"
          onClick={() =>
            download(
              `whyslow-${report.study}-shared.json`,
              JSON.stringify(shared),
              "application/json",
            )
          }
        >
          Save the same as a file
        </button>
        <button type="submit">Close</button>
      </form>
    </dialog>
  );
}
