import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { widthOf } from '../../../src/text/cells.ts';
import { markdownLines } from '../../../src/text/markdown/render.ts';

const textOf = (line) => line.map(({ text }) => text).join('');
const renderMarkdown = (markdown: string, width: number) => [...markdownLines(markdown, width)];
const draw = (markdown: string, width = 40) => renderMarkdown(markdown, width).map((line) => textOf(line).trimEnd());
const tones = (markdown: string) =>
  renderMarkdown(markdown, 80).flatMap((line) => line.filter(({ text }) => text.trim()).map((s) => [s.text, s.tone]));

test.each([
  ['headings', '# One\n\nText\n\nTwo\n---\nMore', ['One', 'Text', '', 'Two', 'More']],
  ['line breaks', 'one\r\ntwo  \nthree<br>four', ['one', 'two', 'three', 'four']],
  ['fenced code', '```ts\nif (a) {\n\t*b* &lt;\n}\n```', ['  ts', '  if (a) {', '    *b* &lt;', '  }']],
  ['nested lists', '- a\n  - b\n    1. c\n- d\n-', ['• a', '  ◦ b', '    1. c', '• d', '•']],
  ['numbers as written', '9. a\n12. b', [' 9. a', '12. b']],
  ['tasks', '- [x] a\n- [ ] b', ['✓ a', '☐ b']],
  ['loose tasks', '- [x] a\n\n- [ ] b', ['✓ a', '', '☐ b']],
  ['quotes', '> a\n>\n> > b', ['│ a', '│', '│ │ b']],
  ['links', '[a](b "c") ![d](e) <http://f> [g](g)', ['a (b c) d (e) http://f g']],
  ['references', '[a][b]\n\n[b]: c\n[d]: e', ['a (b)', '', '[b]: c', '[d]: e']],
  ['a rule', '***', ['─'.repeat(40)]],
  ['HTML', '<!-- rm -->\n\na <b>c</b>', ['<!-- rm -->', '', 'a <b>c</b>']],
  ['entities', '&lt;&#x41;&#66; &amp;lt; &#38;lt; &what; \\*', ['<AB &lt; &lt; &what; *']],
  ['globs and names', '/srv/*/uploads/*/tmp __init__.py', ['/srv/*/uploads/*/tmp __init__.py']],
  ['struck words', '~~no~~ yes', ['~~no~~ yes']],
  ['escapes', 'a\x1b[8m &#27; `\u202e` b\rc', ['a<ESC>[8m <ESC> <U+202E> b<CR>c']],
  ['emoji', '👩‍💻 ✔️', ['👩 ✔']],
  [
    'a table',
    '|a|num|\n|-|-:|\n|one \\| two|1|extra|',
    ['a          num', '─────────  ───  ─────', 'one | two    1  extra'],
  ],
  ['nothing', '', []],
])('it draws %s', (_, markdown, lines) => {
  expect(draw(markdown)).toEqual(lines);
});

test('markup becomes tones', () => {
  expect(tones('# a\n**b** *c* `d` [e](f)')).toEqual([
    ['a', 'heading'],
    ['b', 'strong'],
    ['c', 'emphasis'],
    ['d', 'code'],
    ['e', 'plain'],
    [' (f)', 'dim'],
  ]);
});

test('lines break between words, not between tones, and hang under their bullet', () => {
  expect(draw('- one two three **four**teen, five', 20)).toEqual(['• one two three', '  fourteen, five']);
  expect(draw('日本語'.repeat(4), 21)).toEqual(['日本語日本語日本語日', '本語']);
});

test('a table wraps its widest column, and then turns into records', () => {
  const table = '|file|change|risk|\n|-|-|-|\n|login.ts|adds a token bucket|low|\n|db.ts|none|high|';
  expect(draw(table, 30)).toEqual([
    'file      change          risk',
    '────────  ──────────────  ────',
    'login.ts  adds a token    low',
    '          bucket',
    'db.ts     none            high',
  ]);
  expect(draw(table, 20).join('|')).toBe(
    'file: login.ts|change: adds a token|bucket|risk: low||file: db.ts|change: none|risk: high',
  );
});

const SPACES = ['\n', '\n', '\n\n', ' ', ' ', '  ', '    ', '\t'];
const BLOCKS = ['# ', '- ', '1. ', '> ', '- [ ] ', '```', '~~~', '---', '==='];
const INLINE = [
  '*',
  '**',
  '_',
  '`',
  '~~',
  '[',
  ']',
  '](',
  ')',
  '![',
  ']: ',
  '"',
  '<',
  '>',
  '<!--',
  '-->',
  '<div>',
  '\\',
  '&',
];
const TABLES = ['|', '|', '\n|-|-|\n', '\n|a|b|\n|-|-|\n'];
const AWKWARD = ['http://', '\x1b[8m', '\r', '\u2028', '\u202e', '\u{10FFFF}', '\u0301'];
const WORDS = ['日本語', '👩‍💻', 'שלום', 'क्षि', 'x'.repeat(30)];
const MARKUP = [...SPACES, ...BLOCKS, ...INLINE, ...TABLES, ...AWKWARD, ...WORDS];
// Each word is one letter that occurs once, so it can be found however the lines were broken.
const document = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...MARKUP), weight: 2 }, fc.constant(undefined)), {
    maxLength: 60,
    size: 'max',
  })
  .map((pieces) => pieces.map((piece, index) => piece ?? String.fromCharCode(0x410 + index)).join(''));
const anyWidth = fc.oneof(fc.constant(20), fc.integer({ min: 20, max: 200 }));

test('every word is drawn, safely and within the width', () => {
  const property = fc.property(document, anyWidth, (markdown, width) => {
    const lines = renderMarkdown(markdown, width);
    expect(lines.filter((line) => Math.max(widthOf(line), stringWidth(textOf(line))) > width)).toEqual([]);
    const drawn = lines.map(textOf).join('');
    expect(drawn).not.toMatch(/[\p{C}\u2028]/u);
    expect(markdown.match(/[А-я]/g)?.filter((word) => !drawn.includes(word)) ?? []).toEqual([]);
  });
  fc.assert(property, { numRuns: 600 });
});

test('deep nesting stops indenting, and keeps its words', () => {
  const lines = draw(`${'> - '.repeat(6)}123456789. \u{10FFFF} end`, 20);
  expect(lines.join('\n')).toMatch(/123456789\.[\s\S]*<U\+10FFFF>[\s\S]*end/);
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(20);
});

test.each(['> ', '- ', '*a ', '[', '> - a\nb\n', '- a\n'])('64 KB of %j is wrapped as it was written', (unit) => {
  const markdown = `${unit.repeat(64_000 / unit.length)}end`;
  expect(draw(markdown, 80).join('').replaceAll(' ', '')).toBe(markdown.replace(/\s/g, ''));
});

test('an ordinary reply of 64 KB is rendered to its end, and its first lines can be taken alone', () => {
  const section = '## Step\n\nSome **bold** words and `code`, in a sentence of an ordinary length.\n\n- one\n- two\n\n';
  const markdown = `${section.repeat(400)}${'Then a long paragraph. '.repeat(1100)}\n\n**End**`;
  expect(draw(markdown).at(-1)).toBe('End');
  const [first] = markdownLines(markdown, 40);
  expect(textOf(first)).toBe('Step');
});
