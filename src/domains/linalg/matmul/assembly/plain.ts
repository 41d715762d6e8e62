/** The plain loops, on matrices at these addresses. The compiler does not vectorise them. */
import { multiplyByLoops } from "../loops";

function byLoops<Values>(a: usize, b: usize, c: usize, m: i32, k: i32, n: i32): void {
  multiplyByLoops<Values>(
    changetype<Values>(a),
    changetype<Values>(b),
    changetype<Values>(c),
    m,
    k,
    n,
  );
}

export function loops32(a: usize, b: usize, c: usize, m: i32, k: i32, n: i32): void {
  byLoops<StaticArray<f32>>(a, b, c, m, k, n);
}

export function loops64(a: usize, b: usize, c: usize, m: i32, k: i32, n: i32): void {
  byLoops<StaticArray<f64>>(a, b, c, m, k, n);
}
