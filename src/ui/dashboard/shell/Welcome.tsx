import { Fragment, useState, type ReactNode } from "react";
import { STUDIES, STUDY_IDS } from "../../../studies/table";
import { Code } from "../../kit/Code";
import { openSample, openText } from "../../state/open";
import { browse } from "./DropZone";
import { Recents } from "./Recents";
import styles from "./welcome.module.css";

const LISTINGS = Object.values(STUDIES);
const SAMPLES = STUDY_IDS.flatMap((id) => STUDIES[id].samples.map((sample) => ({ id, sample })));

function PasteBox(): ReactNode {
  const [text, setText] = useState("");
  return (
    <details className={styles.more}>
      <summary>Paste a profile, a table of times or a link</summary>
      <textarea
        rows={5}
        aria-label="Text to open"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <button type="button" disabled={text.trim() === ""} onClick={() => openText(text)}>
        Open the text
      </button>
    </details>
  );
}

function Samples({ cases }: { cases: boolean }): ReactNode {
  return (
    <div className={cases ? styles.cases : styles.samples}>
      {SAMPLES.filter(({ sample }) => Boolean(sample.isCase) === cases).map(({ id, sample }) => (
        <button key={sample.question} type="button" data-study={id} onClick={() => openSample(id)}>
          <strong>{sample.question}</strong>
          <small>{sample.detail}</small>
        </button>
      ))}
    </div>
  );
}

export function Welcome(): ReactNode {
  const recipes = LISTINGS.flatMap((listing) => Object.entries(listing.recipes ?? {}));
  const reads = [
    ...LISTINGS.flatMap((listing) => listing.reads ?? []),
    { what: "Reports", formats: "saved here or on a cluster; several are compared" },
  ];
  return (
    <div className={styles.welcome}>
      <h1>Drop in a file, see why it is slow, and see the fix measured.</h1>
      <p>
        For code that got no faster with a compiler, more cores or a GPU. It all runs in this
        browser: nothing is uploaded.
      </p>
      <div className={styles.target}>
        <div>
          <button type="button" data-primary onClick={() => browse()}>
            Choose files
          </button>
          <span>or drop or paste them anywhere</span>
        </div>
        <dl>
          {reads.map(({ what, formats }, index) => (
            <Fragment key={index}>
              <dt>{what}</dt>
              <dd>{formats}</dd>
            </Fragment>
          ))}
        </dl>
      </div>
      <div>
        <PasteBox />
        <details className={styles.more}>
          <summary>How to record a profile of your own program</summary>
          {recipes.map(([tool, code]) => (
            <Fragment key={tool}>
              <h3>{tool}</h3>
              <Code text={code} />
            </Fragment>
          ))}
        </details>
      </div>
      <h2>Or try a case</h2>
      <Samples cases />
      <h2>More samples</h2>
      <Samples cases={false} />
      <Recents />
    </div>
  );
}
