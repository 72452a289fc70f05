import { expect, test } from 'vitest';
import { EmulatedDashboard, KEY, useFakeClock } from '../support/emulated-dashboard.mjs';
import { commandBody, sessionView } from '../support/fake-environment.mjs';

useFakeClock();

const open = (fields) =>
  EmulatedDashboard.open({ isPopup: true, ...fields }, (environment) => {
    for (const key of ['api', 'web'])
      environment.add(sessionView(key), { kind: 'reply', text: `The reply of ${key}.` });
  });
const sentOf = ({ environment }) => environment.prompts.map(({ key, text }) => `${key}: ${text}`);

test('one key selects, i opens the line under the reply, and it says Sent only when the agent has the prompt', async () => {
  const board = await open();
  await board.send('2iyes, quickly');
  expect(board.screen).toMatch(/The reply of web\.[\s\S]*To web.*\n > yes, quickly/);
  await board.send(KEY.enter);
  await board.wait(60_000);
  expect(sentOf(board)).toEqual(['web: yes, quickly']);
  expect(board.screen).toContain('Queued for web');
  board.environment.prompts[0].finish();
  await board.settle();
  expect(board.screen).toContain('Sent to web');
  expect(board.environment).toMatchObject({ visited: [], isClosed: false });
});

test('the line keeps to its session while the list moves, that session ends, and a request comes', async () => {
  const board = await open();
  await board.type('igo');
  board.environment.sessions = board.environment.sessions.slice(1);
  board.environment.ask('urgent', commandBody('make'));
  await board.wait(5000);
  await board.click('web');
  expect(board.screen).toContain('That session has ended.');
  await board.type(' on\r');
  expect(sentOf(board)).toEqual(['api: go on']);
});

test('a prompt that fails stays, with the reason, and is sent again only when asked', async () => {
  const board = await open();
  await board.type('i/clear\r');
  board.environment.prompts[0].finish('It starts with a slash.');
  await board.wait(60_000);
  expect(board.screen).toMatch(/> \/clear\n Not sent: It starts with a slash\./);
  await board.press(KEY.enter);
  expect(sentOf(board)).toHaveLength(1);
  await board.type('i\x01\x04\r');
  expect(sentOf(board)).toEqual(['api: /clear', 'api: clear']);
});

test('nothing is sent from a pane that could not answer, and an unfocused dashboard shows no prompt', async () => {
  const board = await open({ afterLook: { blockedReason: 'This pane is synchronised.' } });
  await board.type('isecret\r');
  expect(board.screen).toContain('Not sent: This pane is synchronised.');
  expect(sentOf(board)).toEqual([]);
  board.environment.change({ isFocused: false });
  await board.settle();
  expect(board.screen).not.toContain('secret');
});

test.each([50, 240, 590])('a sentence typed into a pinned pane at %i ms a key sends nothing', async (ms) => {
  const board = await open({ isPopup: false });
  await board.type('is it ready\r', ms);
  expect(sentOf(board)).toEqual([]);
  await board.press('i');
  await board.type('now\r');
  expect(sentOf(board)).toEqual(['api: now']);
});

test('with no channel there is no i, and the key says how to get one', async () => {
  const board = await EmulatedDashboard.open({ isPopup: true }, (environment) =>
    environment.add(sessionView('api', { actions: [], advice: { prompt: 'Run: beckon install --follow-ups' } })),
  );
  expect(board.screen).not.toContain('i reply');
  await board.send('i');
  expect(board.screen).toContain('Run: beckon install --follow-ups');
});
