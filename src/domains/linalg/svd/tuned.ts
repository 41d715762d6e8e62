/**
 * The same mathematics as plain.ts, arranged for the machine: columns lie in order in memory and go
 * through vector kernels, a few stay in the cache while many steps are applied to them, and a tall
 * matrix is first cut down to a square by QR (Chan's method).
 */
import { diagonalise, type Bidiagonal } from "./bidiagonal-qr";
import { STAGES, type Decomposition, type Doubles, type Method, type Step } from "./decomposition";
import { Rotations } from "./rotations";
import { Workspace, type Columns } from "./workspace";

/** Columns that take every reflector in turn. A multiple of the four that a kernel takes. */
const PANEL = 8;
/** Rows to a column above which QR first saves work. */
const TALL = 1.3;

/** Column k holds reflector k, from its diagonal down. */
interface Reflectors {
  vectors: Columns;
  taus: Float64Array;
}

class Decomposer {
  private readonly space = new Workspace();
  private readonly qr: Reflectors | null;
  private readonly left: Reflectors;
  private readonly right: Reflectors;
  /** With QR, the square part's vectors are made in the top rows of U. */
  private readonly u: Columns;
  private readonly innerU: Columns;
  private readonly v: Columns;
  private readonly spare: number;
  private readonly rotations: [Rotations, Rotations];

  constructor(
    m: number,
    private readonly n: number,
  ) {
    const { space } = this;
    const reflectors = (rows: number, count: number): Reflectors => ({
      vectors: space.matrix(rows, count),
      taus: new Float64Array(count),
    });
    this.qr = m >= TALL * n ? reflectors(m, n) : null;
    const rows = this.qr ? n : m;
    this.left = reflectors(rows, n);
    this.right = reflectors(n - 1, n - 1);
    this.u = space.matrix(m, n);
    this.innerU = { ...this.u, rows };
    this.v = space.matrix(n, n);
    this.spare = space.allocate(rows + 1);
    this.rotations = [new Rotations(space, this.innerU), new Rotations(space, this.v)];
  }

  /** Leaves R where the reduction expects its matrix. */
  private factorise({ vectors: a, taus }: Reflectors): void {
    const { space, n } = this;
    const r = this.left.vectors;
    space.clear(r);
    for (let from = 0; from < n; from += PANEL) {
      const to = Math.min(n, from + PANEL);
      for (let k = 0; k < from; k++) space.reflectColumns(a, k, taus[k], a, from, to);
      for (let k = from; k < to; k++) {
        const column = a.start + k * a.stride;
        space.heap.copyWithin(r.start + k * r.stride, column, column + k);
        space.heap[r.start + k * r.stride + k] = space.makeReflector(a, k, taus);
        space.reflectColumns(a, k, taus[k], a, k + 1, to);
      }
    }
  }

  private bidiagonalise(): Bidiagonal {
    const { space, n, left, right } = this;
    const [a, rows] = [left.vectors, right.vectors];
    const matrix = { diagonal: new Float64Array(n), above: new Float64Array(n) };
    for (let k = 0; k < n; k++) {
      matrix.diagonal[k] = space.makeReflector(a, k, left.taus);
      if (k === n - 1) break;
      space.reflectColumns(a, k, left.taus[k], a, k + 1, n);
      for (let j = k; j < n - 1; j++) {
        space.heap[rows.start + k * rows.stride + j] = space.heap[a.start + (j + 1) * a.stride + k];
      }
      matrix.above[k] = space.makeReflector(rows, k, right.taus);
      space.reflectRows(rows, k, right.taus[k], a, this.spare);
    }
    return matrix;
  }

  /** Multiplies `target` by the reflectors' product. On the identity, half of them have nothing to do. */
  private applyAll({ vectors, taus }: Reflectors, target: Columns, isIdentity: boolean): void {
    for (let from = 0; from < target.columns; from += PANEL) {
      const to = Math.min(target.columns, from + PANEL);
      for (let k = (isIdentity ? to : taus.length) - 1; k >= 0; k--) {
        this.space.reflectColumns(vectors, k, taus[k], target, from, to);
      }
    }
  }

  private formVectors(): void {
    const { space, n, u, v } = this;
    for (const each of [u, v]) {
      space.clear(each);
      for (let k = 0; k < n; k++) space.heap[each.start + k * each.stride + k] = 1;
    }
    this.applyAll(this.left, this.innerU, true);
    // The reflectors from the right leave the first row and column alone.
    const corner = { ...v, start: v.start + v.stride + 1, rows: n - 1, columns: n - 1 };
    this.applyAll(this.right, corner, true);
  }

  run(a: Doubles, step: Step): Decomposition {
    const { space, qr, u, v } = this;
    space.flops = 0;
    space.write((qr ?? this.left).vectors, a);
    if (qr) step(STAGES.qr, () => this.factorise(qr));
    const matrix = step(STAGES.bidiagonalise, () => this.bidiagonalise());
    step(STAGES.form, () => this.formVectors());
    step(STAGES.iterate, () => {
      const [inU, inV] = this.rotations.map((each) => each.collector(step));
      diagonalise(matrix, inU, inV);
      for (const each of this.rotations) each.flush(step);
    });
    if (qr) step(STAGES.expand, () => this.applyAll(qr, u, false));
    return { u: space.read(u), s: matrix.diagonal, v: space.read(v), flops: space.flops };
  }
}

/** A method for matrices of one shape, which keeps its memory from each call to the next. */
export function tuned(): Method {
  let decomposer: Decomposer | undefined;
  return (a, step) => (decomposer ??= new Decomposer(a.rows, a.columns)).run(a, step);
}
