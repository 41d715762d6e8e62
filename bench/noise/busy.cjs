// Keeps a core busy until it is ended: all the time, or with "bursts" in random spells.
const asleep = new Int32Array(new SharedArrayBuffer(4));
const parent = process.ppid;

while (process.ppid === parent) {
  const until = performance.now() + 600 * Math.random();
  while (performance.now() < until);
  if (process.argv[2] === "bursts") Atomics.wait(asleep, 0, 0, 600 * Math.random());
}
