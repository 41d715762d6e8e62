// Shares a fixed amount of arithmetic evenly among as many threads as the argument says.
const { Worker } = require("node:worker_threads");

const STEPS = 2e8;
const threads = Number(process.argv[2]);

function spin(steps) {
  let total = 0;
  for (let step = 0; step < steps; step++) total += Math.sqrt(step);
  return total;
}

const share = `(${spin})(${STEPS / threads})`;
const workers = Array.from({ length: threads }, () => new Worker(share, { eval: true }));
console.log(`${workers.length} threads, ${STEPS} steps`);
