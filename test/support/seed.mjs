import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.SEED ?? 7700), numRuns: Number(process.env.RUNS ?? 200) });
