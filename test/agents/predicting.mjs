// Runs an agent's predictor on a temporary folder, as a helper process does.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { PREDICTORS } from '../../src/agents/predictors.ts';
import { Draft } from '../../src/effects/files/draft.ts';
import { doJob } from '../../src/effects/files/job.ts';

/** `files` are by their paths in the folder. Each is its content, or `{ link }`. */
export function project(agentId, files) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'beckon-predict-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name) => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    if (typeof content.link === 'string') symlinkSync(content.link, path(name));
    else writeFileSync(path(name), content);
  }
  return {
    path,
    /** What the glance is given: `files`, or `noAllow`. */
    findings: (input, job) =>
      doJob(
        { folder, sessionFolder: folder, change: { agentId, input }, reads: [], wants: 'body', ...job },
        PREDICTORS,
      ),
    /** The text that this file would hold. */
    textAfter(input, name) {
      const draft = new Draft();
      PREDICTORS[agentId](input, draft, folder);
      return draft.look(path(name)).bytes?.toString();
    },
  };
}

export const toPatch = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');
