/** The product that the files, or else the options, ask for. */
import { MAX_VALUES } from "../../../io/numeric-table";
import type { InputFile } from "../../../io/sniff";
import { formatCount, formatNames, formatParameter } from "../../../report/format";
import { fileError, InputError } from "../../../report/input-error";
import { formatShape } from "../describe";
import { largestMagnitude, transposed } from "../matrix";
import { readMatrix, type Operand } from "../read-matrix";
import { inPrecision, multiplications, randomProduct, sizesOf } from "./product";
import type { Dtype, Product, Sizes } from "./product";

const MAX_SIDE_OF_CUBE = 5000;
/** With these, no sum of products overflows, and the largest does not vanish. */
const MAX_MAGNITUDE = { float32: 1e15, float64: 1e70 };

/** The sizes are those of random matrices, for when there is no file. */
interface Options extends Partial<Sizes> {
  n: number;
  dtype?: Dtype;
  /** Paths in the HDF5 files. */
  dataset?: string[];
}

type Form = "random" | "A B" | "AᵀA" | "AAᵀ";

interface Source {
  product: Product;
  input: Sizes & { form: Form; dtype: Dtype; operands?: string[] };
  notes: string[];
}

function requireWithinLimits(origin: string, sizes: Sizes): void {
  const { m, k, n } = sizes;
  const tooLarge = Math.max(m * k, k * n, m * n) > MAX_VALUES;
  if (!tooLarge && multiplications(sizes) <= MAX_SIDE_OF_CUBE ** 3) return;
  const limit = tooLarge
    ? `${formatCount(MAX_VALUES)} numbers in a matrix`
    : `the work of two square matrices of size ${formatCount(MAX_SIDE_OF_CUBE)}`;
  throw new InputError(
    `${origin}: ${formatShape(m, k)} times ${formatShape(k, n)} is too large. The limit is ${limit}.`,
  );
}

function requireInRange({ name, values }: Operand, dtype: Dtype): void {
  const [most, limit] = [largestMagnitude(values), MAX_MAGNITUDE[dtype]];
  if (most === 0 || (most <= limit && most >= 1 / limit)) return;
  const advice =
    dtype === "float32"
      ? `Rescale it, or set ${formatParameter("Precision", "dtype", "float64")}.`
      : "Rescale it.";
  const cause = `its largest value is about ${most.toExponential(0)}, so products could ${most > 1 ? "overflow" : "vanish"} in ${dtype}. ${advice}`;
  throw fileError(name, null, cause);
}

async function readOperands(
  files: readonly InputFile[],
  datasets: readonly string[] = [],
): Promise<Operand[]> {
  const unused = [...datasets];
  const inHdf5 = files.filter(({ kind }) => kind === "hdf5").length;
  const wanted = files.flatMap((file) => {
    const own = file.kind === "hdf5" ? unused.splice(0, inHdf5 === 1 ? 2 : 1) : [];
    return (own.length > 0 ? own : [undefined]).map((dataset) => ({ file, dataset }));
  });
  if (wanted.length > 2) {
    const names = formatNames(files.map(({ ref }) => ref.name));
    throw new InputError(`${names}: a product takes one matrix or two, not ${wanted.length}.`);
  }
  const operands: Operand[] = [];
  for (const { file, dataset } of wanted)
    operands.push(await readMatrix(file, dataset, "a product"));
  return operands;
}

/** A file picker does not keep the order of its files, so the other is tried too. */
function inOrder(first: Operand, second: Operand): [Operand, Operand] {
  if (first.columns === second.rows) return [first, second];
  if (second.columns === first.rows) return [second, first];
  const describe = ({ name, rows, columns }: Operand): string =>
    `${name} is ${formatShape(rows, columns)}`;
  throw new InputError(
    `${describe(first)} and ${describe(second)}. They cannot be multiplied in either order: the columns of one must match the rows of the other.`,
  );
}

function arrange([first, second]: readonly Operand[]): { a: Operand; b: Operand; form: Form } {
  if (second) {
    const [a, b] = inOrder(first, second);
    return { a, b, form: "A B" };
  }
  // Of a matrix's two products with its transpose, the smaller.
  const turned = { ...first, ...transposed(first) };
  return first.rows >= first.columns
    ? { a: turned, b: first, form: "AᵀA" }
    : { a: first, b: turned, form: "AAᵀ" };
}

export async function loadProduct(files: readonly InputFile[], options: Options): Promise<Source> {
  if (files.length === 0) {
    const { n, m = n, k = n, dtype = "float32" } = options;
    const origin = `${formatParameter("Rows m", "m")}, ${formatParameter("Inner size k", "k")} and ${formatParameter("Size n", "n")}`;
    requireWithinLimits(origin, { m, k, n });
    return {
      product: randomProduct({ m, k, n }, dtype),
      input: { form: "random", m, k, n, dtype },
      notes: [],
    };
  }
  const operands = await readOperands(files, options.dataset);
  const narrow = operands.every((each) => each.dtype === "float32" || each.dtype === "float16");
  const dtype = options.dtype ?? (narrow ? "float32" : "float64");
  const { a, b, form } = arrange(operands);
  const names = form === "A B" ? [a.name, b.name] : [a.name];
  const sizes = sizesOf({ a, b });
  requireWithinLimits(names.join(" and "), sizes);
  for (const operand of operands) requireInRange(operand, dtype);

  const notes = operands.flatMap((operand) => operand.notes);
  if (form === "A B" && a !== operands[0])
    notes.push(`Only one order fits: ${a.name} times ${b.name}.`);
  return {
    product: { a: inPrecision(a, dtype), b: inPrecision(b, dtype) },
    input: { form, ...sizes, dtype, operands: names },
    notes,
  };
}
