// A helper process. It does one job at a time for the service, and ends when the service does.
import { PREDICTORS } from '../agents/predictors.ts';
import { doJob, type Findings, type Job } from '../effects/job.ts';
import type { FileEffect } from '../state/source.ts';
import { dropCopies, isLargerThan } from '../system/garbage.ts';

/**
 * The files of a job's findings come first, one to a message, so that no copy is made of them all. A helper that
 * `hasGrown` should be ended, which is the way to give its memory back.
 */
export type HelperMessage = { file: FileEffect } | { findings: Findings; hasGrown: boolean };

const GROWN_MEGABYTES = 72;

const send = (message: HelperMessage) => new Promise((resolve) => process.send?.(message, resolve));

process.on('message', async (job: Job) => {
  await dropCopies(GROWN_MEGABYTES);
  const { files = [], ...findings } = doJob(job, PREDICTORS);
  const hasGrown = isLargerThan(GROWN_MEGABYTES);
  // The request's own text may be the largest part of the job.
  job.change = undefined;
  await dropCopies(GROWN_MEGABYTES);
  for (const file of files) await send({ file });
  await send({ findings, hasGrown });
});
