import { prepareBert, setUpBert, sizeQuestion } from "../../domains/training/bert";
import { train } from "../../domains/training/train";
import { formatNames } from "../../report/format";
import type { RunStudy } from "../runner";
import { ROLES } from "./recognise";
import type { Parts } from "./study";

export const runStudy: RunStudy<Parts> = async (run, files, params) => {
  const [texts, [words], [config]] = [ROLES.corpus, ROLES.vocabulary, ROLES.config].map((wanted) =>
    files.filter(({ role }) => role === wanted).map(({ ref }) => ref),
  );
  const names = files.map(({ ref }) => ref.name);
  if (!words || texts.length === 0) {
    const missing = [
      texts.length === 0 && "text to learn from",
      !words && "a WordPiece vocabulary",
    ];
    const lead = words || config ? "" : "this reads as prose, of use only to train on, and ";
    const message = `${formatNames(names, 3)}: ${lead}training a BERT also takes ${missing.filter(Boolean).join(" and ")}.`;
    return run.ask({ message, detail: null });
  }

  run.stage("Reading the vocabulary");
  run.pool.start(1);
  const setUp = setUpBert(words, config, params);
  const question = await sizeQuestion((config ?? words).name, setUp.dimensions, params, () =>
    run.pool.call(0, "Setting up", "matrixRate"),
  );
  if (question) return run.ask(question);

  run.stage("Reading the text");
  return train(run, params.samples, () => prepareBert({ texts, names }, setUp, params));
};
