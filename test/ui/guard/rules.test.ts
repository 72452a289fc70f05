// The rules of the guard that need a whole dashboard, one by one.
import { expect, test } from 'vitest';
import { diffTexts } from '../../../src/text/diff.ts';
import { EmulatedDashboard, KEY, useFakeClock } from '../../support/emulated-dashboard.mjs';
import { bodyOf, commandBody, fileEffect } from '../../support/fake-environment.mjs';

useFakeClock();

const LONG = `${'true\n'.repeat(30)}rm -rf x`;
const file = (content) => bodyOf(fileEffect('a.ts', content));
const show = (body = commandBody('make'), fields = {}) =>
  EmulatedDashboard.open({ columns: 60, rows: 16, ...fields }, (environment) => environment.ask('one', body));

test('an answer takes effect after 0.6 s of silence, or 0.25 s for someone who has just scrolled', async () => {
  for (const [before, silence] of [
    ['', 600],
    [KEY.down, 250],
    ['j', 250],
  ]) {
    const board = await show();
    await board.press(before);
    await board.wait(1000);
    await board.type('y', silence - 5);
    expect(board.screen).toContain('Allowing…');
    expect(board.environment.decisions).toEqual([]);
    await board.wait(10);
    expect(board.environment.decisions).toEqual(['allow one']);
  }
});

test('having used the dashboard counts for ten seconds', async () => {
  const board = await show(undefined, { isPopup: true });
  await board.wait(10_000);
  await board.type('y', 590);
  expect(board.environment.decisions).toEqual([]);
});

test('a letter that scrolls counts as text within three seconds of text', async () => {
  const board = await show();
  await board.type('e', 2500);
  await board.type('j', 500);
  await board.type('y', 1000);
  expect(board.screen).toContain('That looked like typing.');
  expect(board.environment.decisions).toEqual([]);
});

test('what is drawn out of sight arms nothing, and counts as unread', async () => {
  const board = await show(commandBody(LONG));
  board.environment.change({ sight: 'unseen' });
  await board.type('    ');
  await board.press('n');
  board.environment.change({ sight: 'seen' });
  await board.press('y');
  expect(board.screen).toContain('Scroll through every line first.');
  expect(board.environment.decisions).toEqual([]);
});

test.each([
  ['a resize', (board) => board.resize(50, 12)],
  ['a moment out of sight', (board) => ['unseen', 'seen'].map((sight) => board.environment.change({ sight }))],
])('after %s, which is heard of late, the reading starts again', async (_, disturb) => {
  const board = await show(commandBody(LONG));
  await board.type('    ');
  await disturb(board);
  await board.press('y');
  expect(board.screen).toContain('Scroll through every line first.');
  expect(board.environment.decisions).toEqual([]);
});

test('in doubt, a page that no key has followed counts as unread', async () => {
  const board = await show(commandBody(LONG), { now: { sight: 'doubt', isFocused: true, isUtf8: true } });
  await board.send(KEY.pageDown.repeat(4));
  await board.wait(100);
  expect(board.screen).toContain('rm -rf x');
  await board.press('y');
  expect(board.environment.decisions).toEqual([]);
});

test('a key that may have been down since before the dashboard opened answers nothing', async () => {
  const board = await show();
  await board.wait(700);
  await board.type('y', 1000);
  expect(board.screen).toContain('Too soon.');
  expect(board.environment.decisions).toEqual([]);
});

test.each([
  ['sight', { sight: 'unseen' }],
  ['the focus', { isFocused: false }],
])('regaining %s starts the wait again', async (_, lost) => {
  const board = await show();
  const before = board.environment.now;
  await board.wait(2000);
  board.environment.change(lost);
  await board.wait(2000);
  board.environment.change(before);
  await board.wait(100);
  await board.type('y', 1000);
  expect(board.screen).toContain('Too soon.');
  expect(board.environment.decisions).toEqual([]);
});

test('a key that may have been down since before the focus came back answers nothing', async () => {
  const board = await show();
  await board.wait(2000);
  await board.send('\x1b[I');
  await board.wait(700);
  await board.type('y', 1000);
  expect(board.screen).toContain('Too soon.');
  expect(board.environment.decisions).toEqual([]);
});

test('each button is lit only while its key would answer', async () => {
  const board = await show(commandBody(LONG));
  const listLit = () =>
    ['Allow', 'Deny'].filter((label) => {
      const row = board.rows.findIndex((each) => each.includes(label));
      return board.terminal.buffer.active.getLine(row).getCell(board.rows[row].indexOf(label)).isInverse();
    });
  expect(listLit()).toEqual([]);
  await board.wait(1300);
  expect(listLit()).toEqual(['Deny']);
  await board.type('    ');
  expect(listLit()).toEqual(['Allow', 'Deny']);
  await board.type('e');
  expect(listLit()).toEqual([]);
});

test.each([
  ['another key', (board) => board.send('e')],
  [
    'another request',
    ({ environment }) => {
      environment.withdraw('one');
      environment.ask('two', commandBody('rm -rf x'));
    },
  ],
])('%s that comes while tmux is being asked leaves nothing answered', async (_, disturb) => {
  const board = await show(undefined, { verify: () => new Promise((resolve) => setTimeout(resolve, 500)) });
  await board.press('y');
  expect(board.screen).toContain('Allowing…');
  await disturb(board);
  await board.wait(2000);
  expect(board.environment.decisions).toEqual([]);
});

test('returning to the glance starts the wait again', async () => {
  const board = await show();
  await board.press(KEY.tab);
  await board.press('y');
  expect(board.screen).toContain('The list cannot answer.');
  await board.type(KEY.tab, 100);
  await board.type('y', 1000);
  expect(board.environment.decisions).toEqual([]);
});

test('a frame that is stuck on its way to the terminal arms nothing', async () => {
  const board = await EmulatedDashboard.open();
  board.stalled = [];
  board.environment.ask('one', commandBody('make'));
  await board.press('y');
  expect(board.environment.decisions).toEqual([]);
  await board.resume();
  await board.press('y');
  expect(board.environment.decisions).toEqual(['allow one']);
});

test('in doubt, a key proves that the screen is in sight', async () => {
  const board = await show(undefined, { now: { sight: 'doubt', isVisible: true, isFocused: true, isUtf8: true } });
  await board.press('y');
  expect(board.environment.decisions).toEqual(['allow one']);
});

test.each([
  ['a pane that is known to be synchronised', { now: { sight: 'seen', isFocused: true, blockedReason: 'Blocked.' } }],
  ['a pane that turns out to be synchronised', { afterLook: { blockedReason: 'Blocked.' } }],
  ['a job in the background', { problem: 'Blocked.' }],
])('%s answers nothing, and says why', async (_, fields) => {
  const board = await show(undefined, fields);
  await board.press('n');
  expect(board.screen).toContain('Blocked.');
  expect(board.environment.decisions).toEqual([]);
});

test.each([
  ['a command of another tool', commandBody(LONG, { tool: 'PowerShell' })],
  [
    'a field named like a file’s',
    bodyOf({ kind: 'fields' }, { fields: [{ name: 'content', text: LONG, isString: true }] }),
  ],
])('%s has no short cut, by key, by mouse, or by a jump to its end', async (_, body) => {
  const board = await show(body);
  for (const key of 'yyGyy') await board.press(key);
  await board.click('Allow');
  await board.wait(1000);
  expect(board.environment.decisions).toEqual([]);
  await board.type('    ');
  await board.press('y');
  expect(board.environment.decisions).toEqual(['allow one']);
});

test('the short cut for a file counts the unread lines, and needs a second guarded y', async () => {
  const board = await show(file(LONG));
  await board.wait(1300);
  await board.type('y', 610);
  expect(board.screen).toMatch(/2\d lines unread\. Press y again/);
  await board.type('y', 1000);
  expect(board.environment.decisions).toEqual([]);
  await board.press('y');
  expect(board.environment.decisions).toEqual(['allow one']);
});

test('the first screen of a diff holds a change, and its path stays in sight', async () => {
  const lines = 'a line that is long enough to wrap\n'.repeat(60);
  const board = await show(file(diffTexts(lines, `${lines}${LONG}\n`).lines), { columns: 30, rows: 11 });
  expect(board.screen).toContain('+ true');
  await board.type('  ');
  expect(board.screen).toMatch(/↑ a\.ts \+1 -0/);
});

test('a pane that is too small can deny, and cannot allow', async () => {
  const board = await show(undefined, { rows: 5 });
  await board.press('y');
  expect(board.screen).toContain('Too small to allow.');
  await board.press('n');
  expect(board.environment.decisions).toEqual(['deny one']);
});

test('an answer whose request is replaced meanwhile answers nothing, and says so; nor does Enter', async () => {
  const board = await show();
  await board.wait(1300);
  await board.type('y', 100);
  board.environment.withdraw('one');
  board.environment.ask('two', commandBody('rm -rf x'));
  await board.wait(1000);
  expect(board.screen).toContain('That request has gone.');
  await board.press(KEY.enter);
  expect(board.environment).toMatchObject({ answers: [], visited: ['two'] });
});

test('without UTF-8, everything outside ASCII is drawn by name', async () => {
  const board = await show(commandBody('rm é日'), { now: { sight: 'seen', isFocused: true, isUtf8: false } });
  expect(board.screen).toContain('rm <U+00E9><U+65E5>');
  expect(board.screen).toMatch(/^\p{ASCII}*$/u);
});

test('a look-alike in a file’s path stays marked once its title has scrolled away', async () => {
  const board = await show(bodyOf(fileEffect('p\u0430ckage.json', LONG)));
  await board.press(KEY.pageDown);
  expect(board.rows[1]).toContain('↑ Edit p<U+0430>ckage.json');
});

test('the count of lines that remain is close for a request of megabytes', async () => {
  const board = await show(commandBody('true\n'.repeat(1_000_000)));
  const count = Number(/↓ ([\d,]+) more/.exec(board.screen)[1].replaceAll(',', ''));
  expect(Math.abs(count - 1_000_000)).toBeLessThan(10_000);
});
