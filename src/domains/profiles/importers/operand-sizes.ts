import { largest, median, product } from "../../../analysis/statistics";

/** Operators that compute on every element. A view or a selection names a tensor that it never reads. */
export const ELEMENTWISE =
  /^aten::(r?sub|add\w*|mul|div|lerp|copy|pow|exp|log|sin|cos|tanh|sqrt|abs|neg|sum|mean|dist|norm|dot|where|clamp|item|[gl][te]|eq)_?$/;
/** Enough for a median. */
const MOST_KEPT = 100_000;

const elementsOf = (shape: unknown): number =>
  Array.isArray(shape) && shape.every((size) => Number.isSafeInteger(size) && size >= 0)
    ? Math.min(1e15, product(shape) || 0)
    : 0;

/** How many elements PyTorch's operators work on, where `record_shapes` has recorded that. */
export class OperandSizes {
  private readonly sizes: number[] = [];

  get hasRoom(): boolean {
    return this.sizes.length < MOST_KEPT;
  }

  /** The shapes of an elementwise operator's inputs. */
  add(shapes: unknown): void {
    if (Array.isArray(shapes) && this.hasRoom) this.sizes.push(largest(shapes.map(elementsOf), 1));
  }

  median(): number | undefined {
    return this.sizes.length > 0 ? Math.round(median(this.sizes)) : undefined;
  }
}
