import type { ReactNode } from "react";
import { STUDIES, STUDY_IDS } from "../../../studies/table";
import { openSample } from "../../state/open";
import { editSettings } from "../../state/settings-dialog";
import { Sketch } from "./Sketch";
import styles from "./welcome.module.css";

const SAMPLES = STUDY_IDS.flatMap((study) =>
  STUDIES[study].samples.map((sample, which) => ({ study, which, ...sample })),
);

/** The five cases, or else the other samples. */
export function Samples({ cases }: { cases: boolean }): ReactNode {
  return (
    <ul className={cases ? styles.cases : styles.samples}>
      {SAMPLES.filter(({ isCase = false }) => isCase === cases).map(
        ({ study, which, name, title, question, detail, settings = {} }) => (
          <li key={name ?? study}>
            <button
              type="button"
              data-study={study}
              title={cases ? undefined : detail}
              onClick={() => openSample(study, undefined, which)}
            >
              {cases && <Sketch study={study} />}
              <strong>{cases ? question : (title ?? STUDIES[study].title)}</strong>
              <small>{cases ? detail : question}</small>
            </button>
            {name === undefined && (
              <button
                type="button"
                className={styles.setUp}
                title={`Set up: ${STUDIES[study].title}`}
                onClick={() => editSettings({ plan: { study, settings } })}
              >
                <svg viewBox="0 0 16 16" aria-hidden>
                  <path d="M2 5h6m4 0h2M2 11h2m4 0h6" />
                  <circle cx={10} cy={5} r={2} />
                  <circle cx={6} cy={11} r={2} />
                </svg>
              </button>
            )}
          </li>
        ),
      )}
    </ul>
  );
}
