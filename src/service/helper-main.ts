// A helper process. It does one job at a time for the service, and ends when the service does.
import { PREDICTORS } from '../agents/predictors.ts';
import { doJob, type Job } from '../effects/job.ts';

process.on('message', (job: Job) => process.send?.(doJob(job, PREDICTORS)));
