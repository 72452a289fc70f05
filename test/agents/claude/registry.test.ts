import { expect, test, vi } from 'vitest';
import { HOUR } from '../../../src/text/duration.ts';
import { Model } from '../../support/model.mjs';

vi.mock('../../../src/system/signal.ts', () => ({ isAlive: () => true }));

const JOB = { n: 2, status: 'busy', jobId: 'job' };
const PARENT = { n: 1, status: 'idle', parkedJobId: 'job' };

const panesOf = (model) => Object.fromEntries(model.views.map(({ id, paneId }) => [id, paneId]));

test.each([
  ['job', [JOB, PARENT]],
  ['parent', [PARENT, JOB]],
])('a background job is in the pane of its parked parent, if the entry of the %s comes first', (_, entries) => {
  const model = new Model();
  model.hook('SessionStart');
  for (const entry of entries) model.register(entry);
  model.wait(2 * HOUR);
  expect(panesOf(model)).toEqual({ s2: '%1' });
  model.register({ ...PARENT, parkedJobId: 'another' });
  expect(panesOf(model)).toEqual({ s2: undefined });
  model.register({ ...PARENT, parkedJobId: undefined });
  expect(panesOf(model)).toEqual({ s1: '%1', s2: undefined });
});
