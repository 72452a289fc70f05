import { expect, test } from 'vitest';
import { KEY } from '../../support/fake-secrets.mjs';
import { CLIENT, createScene } from './scene.mjs';

const SETTINGS = { pages: { longTurnSeconds: 0, outsideTmux: true }, summary: { fm: false } };

test('a reply that comes by a hook is paged without its secrets', async () => {
  const { rig, hook, model } = createScene(CLIENT, SETTINGS);
  await hook('UserPromptSubmit');
  await hook('Stop', { last_assistant_message: `Set ${KEY}.` });
  await rig.wait(10_000);
  expect(model.pages).toMatchObject([{ body: 'Set •••.' }]);
});

test('a reply and a name that come from the daemon are paged without their secrets', async () => {
  const { rig, begin, emit, setStatus, model } = createScene(undefined, SETTINGS);
  await begin();
  await emit('thread/name/updated', { threadName: `Try ${KEY}` });
  await setStatus('idle');
  const items = [{ type: 'agentMessage', text: `Set ${KEY}.` }];
  await emit('turn/completed', { turn: { id: 'turn', status: 'completed', items } });
  await rig.wait(10_000);
  expect(model.pages).toMatchObject([{ subtitle: expect.stringMatching(/^Try ••• · /), body: 'Set •••.' }]);
});
