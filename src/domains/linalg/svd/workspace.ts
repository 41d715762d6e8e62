/** Column-major matrices in WASM memory, and the kernels that work on them. */
import { Wasm } from "../../../io/wasm";
import kernelsUrl from "./assembly/index.wasm?url&inline";
import { NEGLIGIBLE_SQUARES, type Doubles } from "./decomposition";

type Address = number;
type Reflection = [v: Address, bytes: number, tau: number, a: Address, stride: number];

/** Each is documented where it is defined, in assembly/. */
interface Exports {
  reflectColumns(...args: [...Reflection, columns: number]): void;
  reflectRows(...args: [...Reflection, columns: number, spare: Address]): void;
  rotateStrip(rotations: Address, count: number, strip: Address): void;
}

/** `start` and `stride` count doubles. Zeros pad each column, and spare columns follow the last. */
export interface Columns {
  start: number;
  stride: number;
  rows: number;
  columns: number;
}

export const STRIP_ROWS = 16;
const SPARE_COLUMNS = 3;

/** Room for a whole last strip, in an odd number of cache lines so that columns do not evict each other. */
function strideFor(rows: number): number {
  return Math.ceil(rows / STRIP_ROWS) * STRIP_ROWS + 8;
}

function evenBytes(doubles: number): number {
  return 16 * Math.ceil(doubles / 2);
}

export class Workspace {
  flops = 0;
  /** All of the memory. Allocating replaces it. */
  heap: Float64Array = new Float64Array(0);
  private readonly wasm = new Wasm<Exports>(kernelsUrl);
  readonly kernels = this.wasm.exports;

  allocate(doubles: number): number {
    const start = this.wasm.allocate(8 * doubles) / 8;
    this.heap = this.wasm.view(Float64Array, 0, start + doubles);
    return start;
  }

  matrix(rows: number, columns: number): Columns {
    const stride = strideFor(rows);
    return { start: this.allocate(stride * (columns + SPARE_COLUMNS)), stride, rows, columns };
  }

  clear({ start, stride, columns }: Columns): void {
    this.heap.fill(0, start, start + stride * columns);
  }

  write({ start, stride }: Columns, { rows, columns, values }: Doubles): void {
    const { heap } = this;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        heap[start + column * stride + row] = values[row * columns + column];
      }
    }
  }

  read({ start, stride, rows, columns }: Columns): Doubles {
    const { heap } = this;
    const values = new Float64Array(rows * columns);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        values[row * columns + column] = heap[start + column * stride + row];
      }
    }
    return { rows, columns, values };
  }

  /** Turns a column, from its diagonal down, into a reflector. Returns what it leaves on the diagonal. */
  makeReflector({ start, stride, rows }: Columns, k: number, taus: Float64Array): number {
    const { heap } = this;
    const at = start + k * stride + k;
    let squares = 0;
    for (let i = at; i < at + rows - k; i++) squares += heap[i] * heap[i];
    if (squares < NEGLIGIBLE_SQUARES) return (taus[k] = 0);
    const head = (heap[at] < 0 ? 1 : -1) * Math.sqrt(squares);
    heap[at] -= head;
    taus[k] = -1 / (head * heap[at]);
    return head;
  }

  /** Applies reflector `k` of `source` to some columns of `target`, from row `k` down. */
  reflectColumns(
    source: Columns,
    k: number,
    tau: number,
    target: Columns,
    from: number,
    to: number,
  ): void {
    const length = source.rows - k;
    const v = source.start + k * source.stride + k;
    const a = target.start + from * target.stride + k;
    this.kernels.reflectColumns(8 * v, evenBytes(length), tau, 8 * a, 8 * target.stride, to - from);
    this.flops += 4 * length * (to - from);
  }

  /** Applies reflector `k` of `source` from the right, to what lies beyond row and column `k`. */
  reflectRows(source: Columns, k: number, tau: number, target: Columns, spare: number): void {
    const [rows, columns] = [target.rows - k - 1, target.columns - k - 1];
    const v = source.start + k * source.stride + k;
    const a = target.start + (k + 1) * target.stride + k + 1;
    const stride = 8 * target.stride;
    this.kernels.reflectRows(8 * v, evenBytes(rows), tau, 8 * a, stride, columns, 8 * spare);
    this.flops += 4 * rows * columns;
  }
}
