import { Fragment, useId, useState, type ReactNode } from "react";
import { STUDIES } from "../../../studies/table";
import { Code } from "../../kit/Code";
import { openText } from "../../state/open";
import { browse } from "./DropZone";
import { Recents } from "./Recents";
import { Samples } from "./Samples";
import styles from "./welcome.module.css";

const LISTINGS = [
  STUDIES.profile,
  ...Object.values(STUDIES).filter((each) => each !== STUDIES.profile),
];
const RECIPES = LISTINGS.flatMap(({ recipes = {} }) => Object.entries(recipes));
const READS = [
  ...LISTINGS.flatMap(({ reads }) => reads ?? []),
  { what: "Reports", formats: "saved here or on a cluster; several are compared" },
];

/** A list that is a click away. The browser closes it on Escape or a click elsewhere. */
function Aside({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <>
      <button type="button" className={styles.link} popoverTarget={id}>
        {label}
      </button>
      <section id={id} popover="auto" className={styles.aside} aria-label={label}>
        <div>
          <h2>{label}</h2>
          <button type="button" popoverTarget={id}>
            Close
          </button>
        </div>
        <dl>{children}</dl>
      </section>
    </>
  );
}

function PasteBox(): ReactNode {
  const [text, setText] = useState("");
  return (
    <details className={styles.paste}>
      <summary className={styles.link}>Paste a profile, a table or a link</summary>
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

export function Welcome(): ReactNode {
  return (
    <div className={styles.welcome}>
      <h1>Drop in a file, see why it is slow, and see the fix measured.</h1>
      <div className={styles.start}>
        <div className={styles.record}>
          <p>
            <strong>Record your Python program</strong>
            <small>It runs unchanged. You get the slow line, its cause, and a fix.</small>
          </p>
          <Code text="whyslow record --open -- python analysis.py" />
          <small>
            No Node there?{" "}
            <a href="whyslow.pyz" download>
              Download whyslow.pyz
            </a>
            , run <code>python whyslow.pyz analysis.py</code>, and drop the file that it writes.
          </small>
          <Aside label="Other ways to record">
            {RECIPES.map(([tool, code]) => (
              <Fragment key={tool}>
                <dt>{tool}</dt>
                <dd>
                  <Code text={code} />
                </dd>
              </Fragment>
            ))}
          </Aside>
        </div>
        <div className={styles.target}>
          <p>
            <strong>Drop a recording, a profile, genotypes, an HDF5 file or a table</strong>
            <small>It all runs in this browser. Nothing is uploaded.</small>
          </p>
          <button type="button" data-primary onClick={() => browse()}>
            Choose files
          </button>
          <div>
            <Aside label="All formats">
              {READS.map(({ what, formats }) => (
                <Fragment key={what}>
                  <dt>{what}</dt>
                  <dd>{formats}</dd>
                </Fragment>
              ))}
            </Aside>
            <PasteBox />
          </div>
        </div>
      </div>
      <section aria-labelledby="cases-title">
        <h2 id="cases-title">Or try a case</h2>
        <Samples cases />
      </section>
      <section aria-labelledby="samples-title">
        <h2 id="samples-title">More samples</h2>
        <Samples cases={false} />
      </section>
      <Recents />
    </div>
  );
}
