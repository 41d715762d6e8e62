import { useEffect, useRef, useState, type ReactNode } from "react";
import { formatCount } from "../../report/format";
import { errorMessage } from "../../report/input-error";
import type { Report } from "../../report/schema";
import { CopyButton } from "../kit/CopyButton";
import { permalink } from "../state/address";
import type { Shown } from "../state/page";
import { useAnswerOnScreen, useView } from "../state/view";
import { saveHtml } from "./exports";
import styles from "./share.module.css";
import { sharedOf, type Choices, type Shared } from "./shared";
import { useStoredText } from "./useStoredText";

/** Beyond this, some chat tools cut a message. */
const CHAT_CHARACTERS = 4000;
const LINKS = [
  ["short", "Short link"],
  ["full", "Full link"],
] as const;

function previewOf({ tree, lanes, ...rest }: Report): string {
  const spans = `the times and counts of ${formatCount(tree.frame.length)} frames, and of these lanes`;
  return JSON.stringify({ ...rest, spans, lanes: lanes.map(({ name }) => name) }, null, 1);
}

function LinkRow({
  name,
  link,
  omissions,
}: {
  name: string;
  link: string;
  omissions: readonly string[];
}): ReactNode {
  return (
    <div className={styles.link}>
      <p>
        <strong>{name}</strong>{" "}
        <small>
          {formatCount(link.length)} characters
          {link.length > CHAT_CHARACTERS && ", which some chat tools cut"}
        </small>
      </p>
      <input readOnly aria-label={name} value={link} onFocus={({ target }) => target.select()} />
      <CopyButton text={link} />
      {omissions.length > 0 && <small data-omissions>{omissions.join(" ")}</small>}
    </div>
  );
}

function Links({ shared }: { shared: Shared }): ReactNode {
  const [address, setAddress] = useStoredText("whyslow-public-address");
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const base =
    isLoopback && /^https?:\/\/\S+$/.test(address.trim()) ? address.trim() : location.href;
  const holds = [...new Set(shared.studies.map(({ linkHolds }) => linkHolds))].join("; ");
  const renamed = shared.renamed.map(([here, there]) => `“${here}” as “${there}”`);
  return (
    <>
      {renamed.length > 0 && (
        <p className={styles.notice}>
          The recipient sees {new Intl.ListFormat("en-GB").format(renamed)}. To name the sides,
          label them under Findings.
        </p>
      )}
      {LINKS.map(([length, name]) => (
        <LinkRow
          key={length}
          name={name}
          link={permalink(shared[length].fragment, shared.view, base)}
          omissions={shared[length].omissions}
        />
      ))}
      {isLoopback && (
        <label className={styles.address}>
          <small>
            This address works only for people who run whyslow. For others, save as HTML, or name a
            public copy:
          </small>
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
        <small>
          The timings, the findings, a description of the machine, the view, any labels, and {holds}
          .{" "}
          {shared.hasSource
            ? "If you tick it, the source text too. The Markdown holds no more."
            : "The Markdown and the HTML file hold no more."}
        </small>
        <textarea
          readOnly
          rows={10}
          aria-label="What the link holds"
          value={shared.reports.map(previewOf).join("\n")}
        />
      </details>
    </>
  );
}

export function ShareDialog({ shown, onClose }: { shown: Shown; onClose(): void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [choices, setChoices] = useState<Choices>({ hide: false, source: false });
  const [prepared, setPrepared] = useState<(Shared & { choices: Choices }) | null>(null);
  const [problem, setProblem] = useState("");
  const complain = (error: unknown): void => setProblem(errorMessage(error));
  useEffect(() => dialog.current?.showModal(), []);
  // A panel may still be working out what the view asks for.
  const onScreen = useAnswerOnScreen();
  useEffect(() => {
    let isStale = false;
    sharedOf(shown, useView.getState(), choices).then(
      (shared) => isStale || setPrepared({ ...shared, choices }),
      complain,
    );
    return () => void (isStale = true);
  }, [shown, choices, onScreen]);

  const shared = prepared?.choices === choices ? prepared : null;
  const hideable = prepared?.studies.find((study) => study.hideable)?.hideable;
  const tick = (choice: keyof Choices, label: string): ReactNode => (
    <label>
      <input
        type="checkbox"
        checked={choices[choice]}
        onChange={({ target }) => setChoices({ ...choices, [choice]: target.checked })}
      />{" "}
      {label}
    </label>
  );
  return (
    <dialog ref={dialog} className={styles.share} onClose={onClose} aria-labelledby="share-title">
      <h2 id="share-title">Share</h2>
      <p>
        A link holds this view, and no server sees it. It never holds your data, or the names of its
        files.
      </p>
      {hideable && <p>{tick("hide", hideable.label)}</p>}
      {prepared?.hasSource && (
        <p>
          {tick("source", "Include the source text and patches in the links")}
          <br />
          <small>
            That includes any path or value written in the source. Save as HTML always holds it.
          </small>
        </p>
      )}
      {shared && <Links shared={shared} />}
      {problem && <p role="alert">{problem}</p>}
      <form method="dialog">
        {shared && (
          <>
            <button
              type="button"
              onClick={() => saveHtml(shared.saved, shared.view).catch(complain)}
            >
              Save as HTML
            </button>
            <CopyButton label="Copy as Markdown" text={shared.markdown} />
          </>
        )}
        <button type="submit">Close</button>
      </form>
    </dialog>
  );
}
