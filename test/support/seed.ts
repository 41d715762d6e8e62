import fc from "fast-check";

// SEED=n tries other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1), numRuns: 100 });
