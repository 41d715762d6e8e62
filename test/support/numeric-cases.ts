/** Random inputs that the kernels on the CPU and the shaders are both tested on. */
import fc from "fast-check";
import {
  densityOf,
  errorOf,
  referenceSums,
  type Data,
  type Design,
  type Point,
  type Sums,
} from "../../src/domains/regression/model";
import { pointsFor, simulateData } from "../../src/domains/regression/source";
import { referenceAverages, withGapsWeighted } from "../../src/domains/series/reference";

export function seriesCases(mostSteps: number) {
  const number = fc.integer({ min: 1, max: 1e5 }).map((cents) => cents / 100);
  const cell = fc.oneof({ arbitrary: number, weight: 3 }, fc.constant(NaN));
  return fc
    .record({
      paths: fc.integer({ min: 1, max: 9 }),
      steps: fc.integer({ min: 2, max: mostSteps }),
      pathMajor: fc.boolean(),
      lookback: fc.integer({ min: 1, max: 200 }),
      gaps: fc.boolean(),
    })
    .chain(({ lookback, gaps, ...shape }) => {
      const length = shape.paths * shape.steps;
      return fc
        .array(gaps ? cell : number, { minLength: length, maxLength: length })
        .map((cells) => {
          const alpha = 2 / (lookback + 1);
          return {
            reference: referenceAverages(Float64Array.from(cells), shape, alpha),
            problem: withGapsWeighted(Float64Array.from(cells), shape, alpha),
          };
        });
    });
}

export function regressionCases(mostRows: number, predictors = fc.integer({ min: 1, max: 7 })) {
  return fc
    .record({ rows: fc.integer({ min: 2, max: mostRows }), predictors, seed: fc.nat() })
    .map((asked) => ({
      data: simulateData(asked).data,
      point: pointsFor(asked.predictors, { evaluations: 1, seed: asked.seed })[0],
    }));
}

export function errorIn(sums: Sums, data: Data, point: Point, design: Design) {
  const [found, expected] = [sums, referenceSums(data, point, design)].map((each) =>
    densityOf(each, data.rows, point, design),
  );
  return errorOf(found, expected, data.rows);
}
