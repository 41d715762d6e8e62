import { matrixOf } from "../../src/domains/genetics/replicates/as-written";
import { designOf, Scorer } from "../../src/domains/genetics/replicates/scorer";
import { paramsSchema } from "../../src/domains/power/params";
import { addScores, ARMS, noValues, type Arm } from "../../src/domains/power/quantities";
import { modelOf } from "../../src/domains/power/simulation/model";
import { Simulator } from "../../src/domains/power/simulation/simulator";
import { summarise } from "../../src/domains/power/summarise";
import { Tracer } from "../../src/engine/tracer";
import { parseSettings } from "../../src/session/settings";

/** A model that simulates in well under a millisecond, and in which D is defined. */
export const SMALL = { timeUnit: "10000", length: "100000", haplotypes: "6", samples: "3" };

export function simulation(settings: Record<string, string | number>) {
  const text = Object.entries(settings).map(([name, value]) => [name, String(value)]);
  const model = modelOf(parseSettings(paramsSchema, Object.fromEntries(text)));
  const tracer = new Tracer(0);
  const design = designOf(model.haplotypes, model.length);
  const [simulator, scorer] = [new Simulator(model, tracer), new Scorer(design, tracer)];
  const sites = (arm: Arm, replicate: number) => {
    tracer.take();
    return simulator.simulate(arm, replicate);
  };
  return {
    sites,
    scores: (arm: Arm, count: number) =>
      Array.from({ length: count }, (_, replicate) => scorer.score(sites(arm, replicate))),
    /** A string of 0 and 1 for each haplotype. */
    haplotypes(arm: Arm, replicate: number) {
      const matrix = matrixOf(sites(arm, replicate), design.haplotypes);
      const rows = Array.from({ length: design.haplotypes }, () => "");
      for (let cell = 0; cell < matrix.length; cell++) rows[cell % rows.length] += matrix[cell];
      return rows;
    },
  };
}

/** What a run on the small model answers, without the wait for its timings. */
export function answerOf(settings: Record<string, number>, count: number, rate = 0.05) {
  const { scores } = simulation({ ...SMALL, ...settings });
  const values = noValues();
  for (const arm of ARMS) addScores(values, { [arm]: scores(arm, count) });
  return summarise(values, rate);
}

/** `options` follow the two counts on the command line. */
export function msText(replicates: string[][], options = "") {
  const blocks = replicates.map((rows) => {
    const positions = Array.from(rows[0], (_, site) => ((site + 0.5) / rows[0].length).toFixed(4));
    const body = rows[0] === "" ? "" : `positions: ${positions.join(" ")}\n${rows.join("\n")}\n`;
    return `\n//\nsegsites: ${rows[0].length}\n${body}`;
  });
  return `ms ${replicates[0].length} ${replicates.length} ${options}\n1 2 3\n${blocks.join("")}`;
}

/** The null and the alternative of a model, as ms would have written them. */
export function msFiles(settings: typeof SMALL, count: number) {
  const { haplotypes } = simulation(settings);
  const options = `-t 40 -r 28 ${settings.length} -I 4${` ${settings.haplotypes}`.repeat(4)}`;
  const text = (arm: Arm, pulse: string) =>
    msText(
      Array.from({ length: count }, (_, replicate) => haplotypes(arm, replicate)),
      `${options} ${pulse}-ej 0.5 2 1 -ej 0.75 3 1 -ej 1 1 4`,
    );
  return {
    null: text("null", ""),
    alternative: text("alternative", "-es 0.25 2 0.9 -ej 0.25 5 3 "),
  };
}
