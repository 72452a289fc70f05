// The work that a helper process does for one request: all that needs the disk, or may take long.
import { isUtf8 } from 'node:buffer';
import { basename, isAbsolute } from 'node:path';
import type { FileChange } from '../../state/sessions/vocabulary.ts';
import type { Field, FileEffect } from '../../state/views/request-body.ts';
import { describeDraft, describeLosses } from './compare.ts';
import { Draft, type FilesAsAsked, type Predictor, Unworkable } from './draft.ts';

export type Job = {
  /** Where a relative path starts. */
  folder: string;
  sessionFolder: string;
  change?: FileChange;
  /** The files whose text is part of the request. */
  reads: string[];
  /** If the agent read the files before asking: when it did, and what an earlier job found in them. */
  readAt?: number;
  snapshot?: FilesAsAsked;
  wants: 'body' | 'version' | 'snapshot';
};

/**
 * `noAllow` says why nothing could be worked out, and `losses` are then the files that would surely be lost. `texts` are
 * the contents of `Job.reads`.
 */
export type Findings = {
  version: string;
  noAllow?: string;
  losses?: Field[];
  files?: FileEffect[];
  texts?: string[];
  snapshot?: FilesAsAsked;
};

/** The predictor for each agent id. Only that agent's folder knows the type of its input. */
export type Predictors = Record<string, Predictor<never>>;

export function doJob(job: Job, predictors: Predictors): Findings {
  const { folder, change, wants } = job;
  const draft = new Draft(job.readAt, job.snapshot);
  try {
    const texts = job.reads.map((path) => readText(draft, locate(path, folder), job.readAt !== undefined));
    if (change) predictors[change.agentId]?.(change.input as never, draft, folder);
    const { version, snapshot } = draft;
    if (wants !== 'body') return wants === 'snapshot' ? { version, snapshot } : { version };
    const files = change && describeDraft(draft, job.sessionFolder);
    if (files?.length === 0) throw new Unworkable('The files that it names do not exist.');
    return { version, files, texts };
  } catch (error) {
    if (!(error instanceof Unworkable)) throw error;
    const losses = wants === 'body' ? describeLosses(draft.doomedPaths, job.sessionFolder) : undefined;
    return { version: draft.version, noAllow: error.message, losses };
  }
}

/** The path is not normalised, since removing `link/..` would name another file. */
export const locate = (path: string, folder: string) => (isAbsolute(path) ? path : `${folder}/${path}`);

function readText(draft: Draft, path: string, wasReadAlready: boolean): string {
  const bytes = wasReadAlready ? draft.readUnchanged(path) : draft.read(path);
  if (!bytes) throw new Unworkable(`${basename(path)} does not exist.`);
  if (!isUtf8(bytes)) throw new Unworkable(`${basename(path)} is not text, so it cannot be shown.`);
  return bytes.toString();
}
