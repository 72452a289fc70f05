import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test, vi } from 'vitest';
import { atomsOf } from '../../../src/text/safe/markers.ts';
import { describeRequest } from '../../../src/ui/documents/document.ts';
import { Wrapped } from '../../../src/ui/documents/wrapped.ts';
import { bodyOf } from '../../support/fake-environment.mjs';
import { linesOf, rowsOf, textOf } from './drawn-rows.mjs';

const plan = (text: string) => bodyOf({ kind: 'plan', text });
const draw = (text: string, width = 60) => rowsOf(plan(text), width).slice(1);
const tonesOf = (text: string) =>
  linesOf(plan(text))
    .slice(1)
    .flatMap((line) => line.slice(2).map(({ text, tone }) => `${tone} ${text}`));

test.each([
  'Delete /srv/*/uploads/*/tmp and __init__.py',
  'See [this](http://x.test/y "title") and ![that][ref]',
  '[ref]: <http://x.test/z>',
  'a <br> b <!-- c --> &lt; &#x41; \\* C:\\_d',
  '```sh title="x"',
  '## Step 1 ##',
  '- [x] 2 * 3 * 4',
])('the line %j of a plan is drawn as it was written', (line) => {
  expect(draw(line)).toEqual([`│ ${line}`]);
});

test('markup is dim, and what it marks is styled', () => {
  expect(tonesOf('# a\n- **b** *c* `*d*`\n```sh\n# *e*\n```\nf').join('|')).toBe(
    'dim # |heading a|dim - |dim **|strong b|dim **|plain  |dim *|emphasis c|dim *|plain  |dim `|code *d*|dim `|' +
      'dim ```sh|code # *e*|dim ```|plain f',
  );
});

test('the stars of a glob and the underscores of a name are not dimmed', () => {
  const line = 'rm /srv/*/uploads/*/tmp __init__.py **/build/** 2*3*4';
  expect(tonesOf(line)).toEqual([`plain ${line}`]);
});

test('a long item wraps between words and hangs under its text', () => {
  expect(draw('- one two three four five six\n  10. seven eight nine ten', 24)).toEqual([
    '│ - one two three four',
    '┆   five six',
    '│   10. seven eight',
    '┆       nine ten',
  ]);
});

const TABLE = '|file|change|\n|-|-:|\n|login.ts|runs `a|b` first|\n|文|none|surplus|';

test('the columns of a table are lined up', () => {
  expect(draw(TABLE)).toEqual([
    '│ | file     | change           |',
    '│ | -------- | ---------------: |',
    '│ | login.ts | runs `a|b` first |',
    '│ | 文       | none             | surplus |',
  ]);
});

test('a table that is too wide has one cell on each line', () => {
  expect(draw(TABLE, 30)).toEqual([
    '│ | file',
    '│   | change |',
    '│ |-|-:|',
    '│ | login.ts',
    '│   | runs `a|b` first |',
    '│ | 文',
    '│   | none',
    '│   | surplus |',
  ]);
});

test('Windows line ends and the selector that colours an emoji get no marker', () => {
  expect(draw('⚠️ one\r\ntwo\uFE0F\rthree')).toEqual(['│ ⚠ one', '│ two<U+FE0F><CR>three']);
});

test('without UTF-8, what is outside ASCII is drawn by name', () => {
  expect(rowsOf(plan('- **é**'), 60, false).at(-1)).toMatch(/ - \*\*<U\+00E9>\*\*$/);
});

test('a plan that is too long to style is still drawn to its end', () => {
  expect(draw(`${'- *a*\n'.repeat(4000)}end`).slice(-2)).toEqual(['│ - *a*', '│ end']);
});

test('the first rows of a long Japanese plan are drawn without the slow search for graphemes', () => {
  const segment = vi.spyOn(Intl.Segmenter.prototype, 'segment');
  const setting = { agent: 'Claude', width: 22, isUtf8: true, skippedContext: 0 };
  const document = describeRequest(plan('日本語の計画です。'.repeat(7000)), setting);
  const { lines } = new Wrapped(document, 22, 'wary').pageAt(0, 20);
  const searches = segment.mock.calls.filter(([text]) => text.includes('日')).length;
  segment.mockRestore();
  expect(textOf(lines[1])).toBe('│ 日本語の計画です。日');
  expect(searches).toBe(0);
});

const PIECES = [
  ...['\n', '\n', '\n\n', ' ', ' ', '    ', '# ', '- ', '* ', '1. ', '> ', '- [ ] ', '```', '~~~', '---', '==='],
  ...['*', '**', '_', '__', '`', '~~', '[', ']', '](', ')', '![', ']: ', '"', '<', '>', '<!--', '<br>', '&lt;', '/'],
  ...['|', '|', '\\|', '\\*', ':', '\n|-|-|\n', '\n|a|b|\n|-|:-:|\n', '\na|b\n-|-\n', '\x1b', '\u202e', '\u00a0'],
  ...['word', 'x'.repeat(30), '日本語', '😀', 'é', '__init__.py'],
];
const markdown = fc.array(fc.constantFrom(...PIECES), { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));
/** The rule under a table's header is stretched, so a run of dashes counts as one. */
const essenceOf = (text: string) => text.replace(/[ \n]/g, '').replace(/-+/g, '-');

test('every character of a plan is drawn, in order and within the width', () => {
  const property = fc.property(markdown, fc.constantFrom(20, 25, 40, 78, 200), (source, width) => {
    const rows = linesOf(plan(source), width).slice(1).map(textOf);
    const expected = source.split('\n').flatMap((line) => [...atomsOf(line)].map(({ text }) => text));
    expect(essenceOf(rows.map((row) => row.slice(2)).join(''))).toBe(essenceOf(expected.join('')));
    expect(rows.filter((row) => stringWidth(row) > width)).toEqual([]);
  });
  fc.assert(property, { numRuns: 500 });
});

test('a question, its options and their previews keep every character', () => {
  const text = '/srv/*/a/*/b __init__.py';
  const options = [{ label: text, description: `or ${text}`, preview: text }];
  const rows = rowsOf(bodyOf({ kind: 'questions', questions: [{ text, options }] }));
  expect(rows.slice(2)).toEqual([`▸ ${text}`, `○ 1 ${text}  or ${text}`, `│ ${text}`]);
});
