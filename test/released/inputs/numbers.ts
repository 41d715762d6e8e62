/** Small tables of numbers, and HDF5 files. */
import { hdf5File } from "../../../scripts/samples/hdf5.mjs";
import { seededRandom } from "../../../scripts/samples/random.mjs";
import { lines } from "../../support/encodings";
import { npy } from "../../support/npy";

function numbers(rows: number, columns: number) {
  const random = seededRandom(rows * columns);
  const draw = () => Math.round(1e4 * random() - 3e3) / 100;
  return Array.from({ length: rows }, () => Array.from({ length: columns }, draw));
}

export const PRICES = lines(
  [
    ["date", "Nestlé", "Ørsted"],
    ...numbers(20, 2).map(([a, b], day) => [`2024-01-${10 + day}`, day === 7 ? "NA" : a, b]),
  ],
  ",",
);
export const REGRESSION = lines([["âge", "y", "dose"], ...numbers(30, 3)], ",");
export const MATRIX_CSV = lines(numbers(7, 4), ",");
export const MATRIX_NPY = npy(Float64Array.from(numbers(6, 7).flat()), [6, 7]);

export const assortedHdf5 = () =>
  hdf5File((file) => {
    const data = Float32Array.from(numbers(40, 30).flat());
    const model = file.create_group("model");
    model.create_dataset({
      name: "sst",
      data,
      shape: [40, 30],
      chunks: [40, 2],
      compression: "gzip",
    });
    model.create_dataset({
      name: "series",
      data: numbers(12, 2).flat(),
      shape: [12, 2],
      dtype: "<d",
    });
    file.create_dataset({ name: 'a,"é"', data: Int16Array.of(1, 2, 3) });
    file.create_dataset({ name: "names", data: ["a", "bc"], dtype: "S7" });
    file.create_dataset({ name: "scalar", data: 1.5 });
    file.create_soft_link("/nowhere", "/broken");
  });
