import { expect, test, vi } from 'vitest';
import { tmux } from '../../src/tmux/call.ts';
import { sandbox } from '../support/fixtures.mjs';

test('asking a server that has gone for its keys starts none, so the user’s configuration does not run', async () => {
  const box = sandbox();
  box.write('.tmux.conf', `run-shell 'touch ${box.path('loaded')}'\n`);
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(box.env)) vi.stubEnv(name, value);
  const { failure } = await tmux(`${box.root}/gone`, ['list-keys']).finally(vi.unstubAllEnvs);
  expect([Boolean(failure), box.read('loaded')]).toEqual([true, undefined]);
});
