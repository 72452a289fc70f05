import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clipReply, isOverBudget, summarise } from '../../src/pager/summary.ts';
import { ADDRESS, KEY, PASSWORD } from '../support/fake-secrets.mjs';

const LONG = 'I changed **many** things. '.repeat(2400);

test('a short reply is whole, without its Markdown, which does not count against the budget', () => {
  const reply = `## Done\n\nSee [the PR](https://example.com/${'x'.repeat(200)}). Merge \`it\`?`;
  expect(clipReply(reply)).toBe('Done: See the PR. Merge it?');
  expect(isOverBudget(reply)).toBe(false);
  expect(isOverBudget(LONG)).toBe(true);
});

test('a long reply keeps its start and its closing question', () => {
  const text = clipReply(`${LONG}\n\nShould I **push**?\n\n1. Yes\n2. No`);
  expect(text).toMatch(/^I changed many things\. .*… Should I push\?$/);
  expect(text).toHaveLength(150);
  expect(clipReply(LONG)).toMatch(/^I changed many things\. [^*]{126}…$/);
});

test('a question that is too long keeps its end', () => {
  expect(clipReply(`Done. Should I ${'really '.repeat(40)}push?`)).toMatch(/^….{100,}really push\?$/);
});

test('any reply that ends in a question gives a safe line within the budget that ends in it', () => {
  const words = fc.string({
    unit: fc.constantFrom('word ', '日本', '\x1b', '\u202e', '. ', '😀'),
    maxLength: 80,
    size: 'max',
  });
  const property = fc.property(words, words, (body, question) => {
    const text = clipReply(`${body}\n\nIs ${question}it so?`);
    expect([...text].length).toBeLessThanOrEqual(150);
    expect(text).toMatch(/^\P{C}*it so\?$/u);
  });
  fc.assert(property, { numRuns: 60 });
});

test('a summary that leaves out the closing question gets it back', async () => {
  const summariser = { argv: ['/bin/sh', '-c', 'cat >/dev/null; echo "Changed *things*."'], isFm: false };
  expect(await summarise(`${LONG}\n\nPush?`, summariser)).toEqual({ text: 'Changed things. Push?' });
});

test.each([
  ['Markdown would break up', `Use password=**${PASSWORD}** now.`, 'Use password=••• now.'],
  ['Markdown hides', `Use API\\_KEY\\=${PASSWORD} now.`, 'Use API_KEY=••• now.'],
  ['stands in a block below its name', `**Password:**\n\n~~~\n${PASSWORD}\n~~~`, 'Password: •••'],
  ['is in the closing question', `${LONG}\n\nShall I use ${ADDRESS}?`, 'use postgres://app:•••@db.example.com/app?'],
  ['the end of the page would cut', `${'word '.repeat(26)}${ADDRESS}`, 'postgres://app:•••@…'],
  ['lies where reading stops', `[a](${'b'.repeat(1970)}) ${ADDRESS}`, 'a postgres://app:•••'],
])('a secret that %s is not in the page', (_, reply, expected) => {
  expect(clipReply(reply)).toContain(expected);
});

test('a summariser is given no secret', async () => {
  const summariser = { argv: ['/bin/sh', '-c', 'grep -ci -e fake; true'], isFm: false };
  expect(await summarise(`${KEY}\n${ADDRESS}\n${LONG}`, summariser)).toEqual({ text: '0' });
});

test('a secret that a summariser prints is not in the page', async () => {
  const summariser = { argv: ['/bin/sh', '-c', 'cat >/dev/null; echo "Set $0."', KEY], isFm: false };
  expect(await summarise(LONG, summariser)).toEqual({ text: 'Set •••.' });
});
