import type { ReactNode } from "react";
import { STUDIES } from "../../studies/registry";
import { openSample } from "../session/actions";
import { browse } from "./DropZone";
import styles from "./shell.module.css";

export function Welcome(): ReactNode {
  return (
    <div className={styles.welcome}>
      <h1>Drop in a file, see why it is slow, and see the fix measured.</h1>
      <p>
        For code that got no faster with a compiler, more cores or a GPU. Everything runs in this
        browser: nothing is uploaded.
      </p>
      <div className={styles.target}>
        <button type="button" data-primary onClick={browse}>
          Choose files
        </button>
        <span>or drop them anywhere on the page</span>
        <dl>
          <dt>Genotypes</dt>
          <dd>VCF (plain, gzip or BGZF) or scikit-allel HDF5, with a population map</dd>
          <dt>Reports</dt>
          <dd>saved here, or by the whyslow command on a cluster</dd>
        </dl>
      </div>
      <h2>Or try a sample</h2>
      <div className={styles.samples}>
        {Object.entries(STUDIES).flatMap(([id, { samples }]) =>
          samples.map((sample) => (
            <button key={sample.question} type="button" onClick={() => openSample(id, sample)}>
              <strong>{sample.question}</strong>
              <small>{sample.detail}</small>
            </button>
          )),
        )}
      </div>
    </div>
  );
}
