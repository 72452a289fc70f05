import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { 'Intl.Segmenter' as QuickSegmenter } from '../../src/text/quick/segmenter.ts';
import { SIMPLE } from '../../src/text/quick/simple.ts';
import quickWidth from '../../src/text/quick/width.ts';

const everyUnit = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
const simple = everyUnit.join('').match(new RegExp(`[${SIMPLE}]`, 'g'));
const JOINING = [
  '\r',
  '\n',
  '\u0301',
  '\uFE0F',
  '\u20E3',
  '\u200D',
  '\u00AD',
  '文',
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

test('the short cuts give what the real segmenter and string-width give, for any row', () => {
  fc.assert(fc.property(rows, expectSame), { numRuns: 2000 });
});

test('words are still found by the real segmenter', () => {
  const words = new QuickSegmenter('en', { granularity: 'word' }).segment('two words');
  expect([...words].map(({ segment }) => segment)).toEqual(['two', ' ', 'words']);
});
