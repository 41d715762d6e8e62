/** The textbook's three loops. AssemblyScript compiles this same file for the compiled variant. */
export function multiplyByLoops<Values extends NumberArray>(
  a: Values,
  b: Values,
  c: Values,
  m: i32,
  k: i32,
  n: i32,
): void {
  for (let i = 0; i < m; i++) {
    for (let j = 0; j < n; j++) {
      let sum = 0.0;
      for (let p = 0; p < k; p++) sum += a[i * k + p] * b[p * n + j];
      c[i * n + j] = sum as valueof<Values>;
    }
  }
}
