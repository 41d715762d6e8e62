import { Suspense, useEffect, useRef, useState, type ReactNode } from "react";
import { isOfSample } from "../../session/origin";
import { settingsOf } from "../../session/settings";
import { STUDIES, STUDY_IDS, studyId, type StudyId } from "../../studies/table";
import { Segmented } from "../kit/Segmented";
import { awaitFiles, openSample, runAs } from "../state/open";
import type { Plan } from "../state/page";
import { editSettings, type Subject } from "../state/settings-dialog";
import styles from "./settings.module.css";
import { SettingsForm } from "./SettingsForm";
import { browse } from "./shell/DropZone";

function planOf(subject: Subject): Plan {
  if ("plan" in subject) return subject.plan;
  if ("request" in subject) return subject.request;
  const { study, params, label } = subject.report;
  return { study: studyId(study), settings: settingsOf(params), label };
}

function wantsFiles(subject: Subject): boolean {
  if ("report" in subject) return !isOfSample(subject.report);
  return "plan" in subject && subject.wantsFiles === true;
}

function StudyChoice({
  value,
  onChange,
}: {
  value: StudyId;
  onChange(id: StudyId): void;
}): ReactNode {
  return (
    <select
      aria-label="Study"
      value={value}
      onChange={({ target }) => onChange(studyId(target.value))}
    >
      {STUDY_IDS.map((id) => (
        <option key={id} value={id}>
          {STUDIES[id].title}
        </option>
      ))}
    </select>
  );
}

export default function SettingsDialog({ subject }: { subject: Subject }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const [plan, setPlan] = useState(() => planOf(subject));
  const [prefersFiles, setPrefersFiles] = useState(() => wantsFiles(subject));

  const { title, reads, samples } = STUDIES[plan.study];
  const sample = samples.at(0);
  const inHand = "request" in subject ? subject : undefined;
  const asksForFiles = !inHand && reads !== undefined && (prefersFiles || !sample);

  function run(chosen: Plan): void {
    dialog.current?.close();
    if (inHand) return runAs({ ...inHand.request, ...chosen });
    if (!asksForFiles) return openSample(chosen.study, chosen);
    awaitFiles(chosen);
    browse();
  }

  return (
    <dialog
      ref={dialog}
      className={styles.dialog}
      aria-labelledby="settings-title"
      onClose={() => editSettings(null)}
    >
      <div className={styles.head}>
        <h2 id="settings-title">Settings</h2>
        {"plan" in subject ? (
          <StudyChoice
            value={plan.study}
            onChange={(study) =>
              setPlan({ study, settings: STUDIES[study].samples.at(0)?.settings ?? {} })
            }
          />
        ) : (
          <span>{title}</span>
        )}
        {!inHand && reads && sample && (
          <Segmented
            label="Data"
            options={{ sample: "The sample", files: "My files" }}
            value={asksForFiles ? "files" : "sample"}
            onChange={(data) => setPrefersFiles(data === "files")}
          />
        )}
      </div>
      <Suspense>
        <SettingsForm key={plan.study} plan={plan} refusal={inHand?.problem} onRun={run}>
          {!inHand && (
            <small>
              {asksForFiles ? `You will be asked for files: ${reads.formats}.` : sample?.detail}
            </small>
          )}
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
          <button type="submit" data-primary>
            {"plan" in subject ? "Run" : "Run again"}
          </button>
        </SettingsForm>
      </Suspense>
    </dialog>
  );
}
