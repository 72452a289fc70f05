import { expect, test } from 'vitest';
import { EmulatedDashboard, KEY, useFakeClock } from '../support/emulated-dashboard.mjs';
import { bodyOf, commandBody, fileEffect, sessionView } from '../support/fake-environment.mjs';

useFakeClock();

const question = (text, labels, fields = {}) => ({
  text,
  isMultiple: false,
  takesOtherWords: true,
  options: labels.map((label) => ({ label })),
  ...fields,
});
const COLOUR = question('Which colour?', ['Red', 'Blue']);
const TOPPINGS = question('Which toppings?', ['Ham', 'Egg', 'Leek'], { isMultiple: true });
const OFFER = { kind: 'edits', terms: [{ scope: 'For this session', text: 'It edits without asking.' }] };

const show = (body, view, size) => EmulatedDashboard.open(size, (environment) => environment.ask('one', body, view));
const ask = (...questions) => show(bodyOf({ kind: 'questions', questions }), { status: { object: 'Has a question' } });
const decisionsOf = ({ environment }) => environment.answers.map(({ decision }) => decision);

test('a digit chooses and moves on, or toggles, and y sends only a complete set', async () => {
  const board = await ask(COLOUR, TOPPINGS);
  await board.press('2');
  await board.press('y');
  expect(board.screen).toContain('Question 2 has no answer yet.');
  expect(board.screen).toMatch(/\? Which colour\?\n.*○ 1 Red\n.*● 2 Blue[^▸]*▸ Which toppings/);
  await board.type('31229');
  await board.press('o');
  await board.type('Äpfel, "roh"\r');
  expect(board.screen).toContain('Other words: Äpfel, "roh"');
  await board.press('y');
  expect(decisionsOf(board)).toMatchObject([
    { kind: 'allow', choices: [{ options: [1] }, { options: [0, 2], otherWords: 'Äpfel, "roh"' }] },
  ]);
  expect(board.screen).toContain('✓ Answered a question in one');
});

test('the arrows go back to a question, where other words replace a single choice', async () => {
  const board = await ask(COLOUR, COLOUR);
  await board.type('11');
  await board.send(KEY.up);
  await board.press('o');
  await board.type('yellow, not navy\r');
  for (const key of 'nma') await board.press(key);
  expect(decisionsOf(board)).toEqual([]);
  await board.press('y');
  expect(decisionsOf(board)[0].choices).toEqual([{ options: [], otherWords: 'yellow, not navy' }, { options: [0] }]);
});

test('the previews of options are lines to be read', async () => {
  const preview = (last) => `${'same\n'.repeat(20)}${last}`;
  const options = ['left', 'right'].map((last) => ({ label: 'Layout', preview: preview(last) }));
  const board = await ask({ ...COLOUR, options });
  await board.press('1');
  await board.press('y');
  expect(board.screen).toContain('Scroll through every line first.');
  await board.type('   ');
  expect(board.screen).toContain('│ right');
  await board.press('y');
  expect(board.environment.decisions).toEqual(['allow one']);
});

test('a question that goes while its answer is typed says so, and the rest of the typing does nothing', async () => {
  const board = await ask(COLOUR);
  board.environment.ask('two', commandBody('make'));
  await board.press('o');
  await board.type('a shade ');
  board.environment.withdraw('one');
  await board.type('of');
  expect(board.screen).toContain('That request has gone.');
  await board.type(' grey, not quite navy\r', 200);
  await board.wait(2000);
  expect(board.environment).toMatchObject({ answers: [], visited: [], isClosed: false });
});

test('a plan keeps every word, and is approved only once it has been read through', async () => {
  const steps = Array.from({ length: 30 }, (_, index) => `${index + 1}. Step`).join('\n');
  const text = `# Plan\n<!-- drop the table -->\n\nSee [this](http://x.test/y).\n\n| a |\n| - |\n| b | surplus |\n\n${steps}`;
  const board = await show(bodyOf({ kind: 'plan', text }));
  for (const words of ['drop the table', 'http://x.test/y', 'surplus']) expect(board.screen).toContain(words);
  for (const key of 'yyn') await board.press(key);
  expect(board.environment.answers).toEqual([]);
  await board.type('  ');
  await board.press('y');
  expect(decisionsOf(board)).toMatchObject([{ kind: 'allow', takesOffer: false }]);
});

test("a plan keeps every character in the glance, and in the list's detail", async () => {
  const text = 'Delete /srv/*/uploads/*/tmp, *old* and C:\\_x in [a](a).';
  const glance = await show(bodyOf({ kind: 'plan', text }));
  expect(glance.screen).toContain(text);
  glance.close();
  const list = await EmulatedDashboard.open({}, (environment) =>
    environment.add(sessionView('api'), { kind: 'plan', text }),
  );
  expect(list.screen).toContain(text);
});

test('a says that it also accepts edits before a plan is approved, and m sends feedback', async () => {
  const plan = bodyOf({ kind: 'plan', text: 'Do it.' }, { offer: OFFER });
  const board = await show(plan);
  await board.press('a');
  expect(board.screen).toMatch(/Approve, and accept edits for this session\?[\s\S]*It edits without asking/);
  await board.press('y');
  board.environment.ask('two', plan);
  await board.press('m');
  await board.type('Add tests');
  expect(board.screen).toContain('Feedback: Add tests');
  await board.press('\r');
  expect(decisionsOf(board)).toMatchObject([{ takesOffer: true }, { kind: 'deny', reason: 'Add tests' }]);
});

test('a plan that has changed is drawn and armed again', async () => {
  const board = await show(bodyOf({ kind: 'plan', text: 'One step.' }));
  board.environment.bodies.set('one', bodyOf({ kind: 'plan', text: 'One step, and another.' }, { version: '2' }));
  await board.press('y');
  expect(board.screen).toMatch(/and another[\s\S]*has changed/);
  expect(board.environment.answers).toEqual([]);
  await board.press('y');
  expect(board.environment.decisions).toEqual(['allow one']);
});

test('a request that can only be shown has no button, says why, and is armed afresh once it can be answered', async () => {
  const board = await show(commandBody('make'), { showOnly: 'Answer it in its pane.' });
  for (const key of 'ynma') await board.press(key);
  expect(board.screen).toMatch(/go to pane[\s\S]*Answer it in its pane\./);
  expect(board.screen).not.toMatch(/Allow|Deny|reason/i);
  await board.wait(2000);
  board.environment.ask('one', commandBody('make clean'));
  await board.type('y', 1000);
  expect(board.screen).toContain('make clean');
  expect(board.environment.answers).toEqual([]);
  await board.press('y');
  expect(board.environment.decisions).toEqual(['allow one']);
});

test('a Deny that takes other requests with it says so first', async () => {
  const board = await show(commandBody('make'), { deniesOthers: 2 });
  await board.press('n');
  expect(board.screen).toContain('This also denies 2 other requests. Press n again.');
  expect(board.environment.answers).toEqual([]);
  await board.press('n');
  expect(board.environment.decisions).toEqual(['deny one']);
});

test('the short cut for several files is offered only after every path has been shown', async () => {
  const file = (_, index) => fileEffect(`f${index}.ts`, 'x\ny', { change: 'create', added: 2 });
  const board = await show(bodyOf({ kind: 'files', files: Array.from({ length: 25 }, file) }));
  for (const key of 'yy') await board.press(key);
  expect(board.environment.answers).toEqual([]);
  await board.type(' ');
  expect(board.screen).toContain('• New file f24.ts');
  for (const key of 'yy') await board.press(key);
  expect(board.environment.decisions).toEqual(['allow one']);
});

test('a plan with no text cannot be approved', async () => {
  const board = await show(bodyOf({ kind: 'plan', text: ' \n' }, { offer: OFFER }));
  for (const key of 'yay') await board.press(key);
  expect(board.screen).toContain('The plan cannot be read here.');
  expect(board.environment.answers).toEqual([]);
});
