import { expect, test } from 'vitest';
import { endsInQuestion, findClosingQuestion } from '../../../src/text/markdown/question.ts';

test.each([
  ['Done. Should I push?\n\n', 'Should I push?'],
  ['Done.\n\n**Should I edit `a. b`, e.g. now?**', 'Should I edit a. b, e.g. now?'],
  ['完了しました。続けますか？', '続けますか？'],
  ['Done. Do you mean "this one?"', 'Do you mean "this one?"'],
  ['Go on? (y/n)', 'Go on? (y/n)'],
  ['Go on? 🙂', 'Go on? 🙂'],
  ['Done. Which one?\n\n1. Fix them\n2. Open the PR', 'Which one?'],
  ['Which one?\nA) Fix them\nB) Open the PR', 'Which one?'],
  ['Two things:\n- one\n- is two right?', 'is two right?'],
  ['> Go on?\n\n---', 'Go on?'],
  ['Should I open https://example.com/a?', 'Should I open https://example.com/a?'],
])('%j asks %j', (reply, question) => {
  expect(findClosingQuestion(reply)).toBe(question);
  expect(endsInQuestion(reply)).toBe(true);
});

test.each([
  '',
  'Why? Because it was null.',
  'Is it done?\n\nYes.',
  'The type is `string?`',
  'Like so:\n```\nready?\n```',
  'Like so:\n```\n\nready?',
  'See https://example.com/a?b=c',
  'See https://example.com/a?',
  'See <https://example.com/a?>',
  'See [this](https://example.com/a?)',
  '## What changed?\n\n- one\n- two',
  `Why?\n\n${'- a reason\n'.repeat(12)}`,
])('%j asks nothing', (reply) => {
  expect(endsInQuestion(reply)).toBe(false);
});

test.each(['Some words. ', '- a\n', '*a ', '> '])('a question is found after 200 KB of %j', (unit) => {
  expect(findClosingQuestion(`${unit.repeat(200_000 / unit.length)}\n\nGo **on**?`)).toBe('Go on?');
});
