import { expect, test } from 'vitest';
import { tmux } from '../../src/tmux/call.ts';
import { adoptEnvironment } from '../support/adopt-environment.mjs';
import { sandbox } from '../support/fixtures.mjs';

test('asking a server that has gone for its keys starts none, so the user’s configuration does not run', async () => {
  const box = sandbox();
  box.write('.tmux.conf', `run-shell 'touch ${box.path('loaded')}'\n`);
  adoptEnvironment(box);
  const { failure } = await tmux(`${box.root}/gone`, ['list-keys']);
  expect([Boolean(failure), box.read('loaded')]).toEqual([true, undefined]);
});
