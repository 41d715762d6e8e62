/** Where memory can be shared, sending this to another thread copies nothing. */
export function gradientBuffer(length: number): Float32Array {
  const Memory = typeof SharedArrayBuffer === "undefined" ? ArrayBuffer : SharedArrayBuffer;
  return new Float32Array(new Memory(length * Float32Array.BYTES_PER_ELEMENT));
}

/** In a fixed order, so that a run can be repeated exactly. */
export function addGradients([first, ...rest]: readonly Float32Array[], total: Float32Array): void {
  total.set(first);
  for (const part of rest) {
    for (let at = 0; at < total.length; at++) total[at] += part[at];
  }
}
