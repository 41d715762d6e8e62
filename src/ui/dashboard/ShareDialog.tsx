import { useEffect, useRef, useState, type ReactNode } from "react";
import { formatCount } from "../../report/format";
import { errorMessage } from "../../report/input-error";
import type { Report } from "../../report/schema";
import {
  addressFragment,
  joinedFragments,
  shareable,
  withNamesHidden,
} from "../../session/links/share";
import { omissionsOf } from "../../session/links/omissions";
import { openLinks } from "../../session/open-report";
import type { View } from "../../session/view/view";
import { reportAsMarkdown } from "../../session/report-document";
import type { Study } from "../../studies/study";
import { loadStudy } from "../../studies/table";
import { CopyButton } from "../kit/CopyButton";
import { permalink } from "../state/address";
import type { Shown } from "../state/page";
import { reportsOnScreen } from "../state/screen";
import { useAnswerOnScreen, useView } from "../state/view";
import { saveHtml } from "./exports";
import { useStoredText } from "./useStoredText";
import styles from "./dashboard.module.css";

interface Link {
  fragment: string;
  /** What it had no room for, as its recipient will be told. */
  omissions: string[];
}

interface Shared {
  studies: Study[];
  /** The Reports as a link holds them. */
  reports: Report[];
  view: View;
  short: Link;
  full: Link;
}

async function prepare(shown: Shown, hide: boolean): Promise<Shared> {
  const studies = await Promise.all(shown.reports.map(({ study }) => loadStudy(study)));
  // The view may name the very things that are to be hidden.
  const keepsView = !hide || studies.every(({ hideable }) => hideable?.keepsView);
  const view = keepsView ? { ...useView.getState(), ...(hide && { search: "" }) } : {};
  const onScreen = keepsView ? await reportsOnScreen(shown, view) : shown.reports;
  const chosen = onScreen.map((report, at) =>
    hide ? withNamesHidden(report, studies[at]) : report,
  );
  async function linkOf(fragment: string): Promise<Link> {
    const [results, ...others] = await openLinks(`#${fragment}`);
    const omissions = others.length > 0 ? [] : omissionsOf({ results, study: studies[0] }, view);
    return { fragment, omissions };
  }
  return {
    studies,
    reports: chosen.map((report, at) => shareable(report, studies[at])),
    view,
    short: await linkOf(await joinedFragments(chosen, "short", view)),
    full: await linkOf(await addressFragment(chosen, view)),
  };
}

function previewOf({ tree, lanes, ...rest }: Report): string {
  const spans = `the times and counts of ${formatCount(tree.frame.length)} frames, and of these lanes`;
  return JSON.stringify({ ...rest, spans, lanes: lanes.map(({ name }) => name) }, null, 1);
}

function LinkRow({
  name,
  about,
  link,
}: {
  name: string;
  about: string[];
  link: string;
}): ReactNode {
  return (
    <div className={styles.link}>
      <label>
        <span>
          <strong>{name}</strong>{" "}
          <small>{`${formatCount(link.length)} characters. ${about.join(" ")}`}</small>
        </span>
        <input readOnly aria-label={name} value={link} onFocus={({ target }) => target.select()} />
      </label>
      <CopyButton text={link} />
    </div>
  );
}

function Links({ shared }: { shared: Shared }): ReactNode {
  const [address, setAddress] = useStoredText("whyslow-public-address");
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const base =
    isLoopback && /^https?:\/\/\S+$/.test(address.trim()) ? address.trim() : location.href;
  const link = ({ fragment }: Link): string => permalink(fragment, shared.view, base);
  return (
    <>
      <LinkRow
        name="Short link"
        about={["For chat.", ...shared.short.omissions]}
        link={link(shared.short)}
      />
      <LinkRow
        name="Full link"
        about={["Some chat tools cut links this long.", ...shared.full.omissions]}
        link={link(shared.full)}
      />
      {isLoopback && (
        <label className={styles.address}>
          <span>
            This address works only for people who run whyslow themselves. For others, save an HTML
            file, or give the address of a public copy of the app:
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
        <textarea
          readOnly
          rows={12}
          aria-label="What the link holds"
          value={shared.reports.map(previewOf).join("\n")}
        />
      </details>
    </>
  );
}

export function ShareDialog({ shown, onClose }: { shown: Shown; onClose(): void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [hide, setHide] = useState(false);
  const [prepared, setPrepared] = useState<(Shared & { hide: boolean }) | null>(null);
  const [problem, setProblem] = useState("");
  // A panel may still be working out what the view asks for.
  const onScreen = useAnswerOnScreen();
  const complain = (error: unknown): void => setProblem(errorMessage(error));
  useEffect(() => dialog.current?.showModal(), []);
  useEffect(
    () => void prepare(shown, hide).then((shared) => setPrepared({ ...shared, hide }), complain),
    [shown, hide, onScreen],
  );

  const shared = prepared?.hide === hide ? prepared : null;
  const holds = [...new Set(prepared?.studies.map(({ linkHolds }) => linkHolds))].join("; ");
  const hideable = prepared?.studies.find((study) => study.hideable)?.hideable;
  return (
    <dialog ref={dialog} className={styles.share} onClose={onClose} aria-labelledby="share-title">
      <h2 id="share-title">Share</h2>
      <p>
        The Report is in the link itself, and no server sees it. A link holds the timings, the
        findings, a description of the machine, the view, and {holds}. It never holds your data or
        the names of your data files.
      </p>
      {hideable && (
        <p>
          <label>
            <input
              type="checkbox"
              checked={hide}
              onChange={({ target }) => setHide(target.checked)}
            />{" "}
            {hideable.label}
          </label>
        </p>
      )}
      {shared && <Links shared={shared} />}
      {problem && <p role="alert">{problem}</p>}
      <form method="dialog">
        {shared?.reports.length === 1 && (
          <>
            <small>These hold no more than the link:</small>
            <CopyButton
              label="Copy as Markdown"
              text={reportAsMarkdown(shared.reports[0], shared.studies[0])}
            />
            <button
              type="button"
              onClick={() => saveHtml(shared.reports[0], shared.view).catch(complain)}
            >
              Save as HTML
            </button>
          </>
        )}
        <button type="submit">Close</button>
      </form>
    </dialog>
  );
}
