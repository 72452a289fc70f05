import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.SEED ?? 7700), numRuns: 200 });
