import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { 'Intl.Segmenter' as QuickSegmenter } from '../../src/text/quick/segmenter.ts';
import { SIMPLE, WIDE } from '../../src/text/quick/simple.ts';
import quickWidth from '../../src/text/quick/width.ts';

const everyUnit = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
const simple = everyUnit.join('').match(new RegExp(`[${SIMPLE}]`, 'g'));
const wide = everyUnit.join('').match(new RegExp(`[${WIDE}]`, 'g'));
const JOINING = [
  '\r',
  '\n',
  '\u0301',
  '\uFE0F',
  '\u20E3',
  '\u200D',
  '\u00AD',
  '文',
  'か',
  '\u3099',
  '가',
  '\u11A8',
  '\uFF9E',
  '👍',
  '🏽',
  '🇫',
  '\u1100',
  '\u1161',
];
const ESCAPES = ['\x1b', '\x1b[0m', '\x1b[1;38;5;68m', '\x1b[2J'];
const rows = fc.string({
  unit: fc.oneof(
    { arbitrary: fc.constantFrom(...simple), weight: 6 },
    { arbitrary: fc.constantFrom(...JOINING, ...ESCAPES), weight: 1 },
  ),
});

function expectSame(text) {
  const [quick, real] = [new QuickSegmenter().segment(text), new Intl.Segmenter().segment(text)];
  expect([...quick]).toEqual([...real]);
  for (let index = -1; index <= text.length; index++) expect(quick.containing(index)).toEqual(real.containing(index));
  expect(quickWidth(text), text).toBe(stringWidth(text));
}

test('each simple character is one cell wide, and joins no neighbour', () => {
  expect(simple.length).toBeGreaterThan(1000);
  for (const character of simple) expectSame(`a${character}${character}a`);
});

test('each wide character is two cells wide, joins no neighbour, and is visible', () => {
  // The ideographs and the Hangul syllables are long runs of like characters, so a sample stands for them.
  const sample = wide.filter((character, index) => index % 97 === 0 || !/[\u4E00-\uD7A3]/.test(character));
  for (const character of sample) expectSame(`a${character}${character}a`);
  expect(wide.join('')).not.toMatch(/[\p{C}\p{Z}\p{M}\p{Default_Ignorable_Code_Point}]/u);
});

test('each emoji that stands alone has the width that string-width gives it', () => {
  const emoji = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code)).filter((character) =>
    /\p{Emoji_Presentation}/u.test(character),
  );
  expect(emoji.filter((character) => quickWidth(character) !== stringWidth(character))).toEqual([]);
});

test('the short cuts give what the real segmenter and string-width give, for any row', () => {
  fc.assert(fc.property(rows, expectSame), { numRuns: 2000 });
});

test('words are still found by the real segmenter', () => {
  const words = new QuickSegmenter('en', { granularity: 'word' }).segment('two words');
  expect([...words].map(({ segment }) => segment)).toEqual(['two', ' ', 'words']);
});
