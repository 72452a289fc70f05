import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { fit, takeRow, widthOf, wrapWords } from '../../../src/text/cells.ts';
import { atomsOf, safeText } from '../../../src/text/safe/markers.ts';

const shown = (text) => [...atomsOf(text)].map((atom) => atom.text).join('');
const textOf = (line) => line.map(({ text }) => text).join('');
const UNSAFE =
  /[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Cn}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\p{Bidi_Control}]|(?! )\p{Zs}/u;
const awkward = fc.constantFrom(
  ...'\x1b\r\n\t\u202e\u200b\u200d\ufe0f\u0301\u0489\u3164\u2800\u00a0 a文אب😀🇩🇪🏽',
  '\ud800',
  '\x9b',
  '\u{E0041}',
);
const anyText = fc.array(fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 2 }))).map((parts) => parts.join(''));

test.each([
  ['a\x1b[8mb', 'a<ESC>[8mb'],
  ['a\rb', 'a<CR>b'],
  ['a\u202Eb', 'a<U+202E>b'],
  ['a\u00A0b', 'a<U+00A0>b'],
  ['a\tb', 'a→ b'],
  ['e\u0301 naïve 文档 हिन्दी', 'e\u0301 naïve 文档 हिन्दी'],
  ['e\u0301\u0301\u0301', 'e<U+0301><U+0301><U+0301>'],
  ['😀\u{E0041}', '😀<U+E0041>'],
])('%j is drawn as %j', (text, expected) => {
  expect(shown(text)).toBe(expected);
});

test('every code point that draws nothing, or controls the terminal, is marked', () => {
  const unmarked = [];
  for (let code = 0; code <= 0x10ffff; code += code < 0x20000 || (code >= 0xe0000 && code < 0xe1000) ? 1 : 97) {
    const character = String.fromCodePoint(code);
    const isInvisible = UNSAFE.test(character) || /\p{M}/u.test(character) || stringWidth(character) === 0;
    if (isInvisible && character !== '\t' && !/^<[A-Z+\d]+>$/.test(shown(character))) unmarked.push(code);
  }
  expect(unmarked).toEqual([]);
});

test('in any company, nothing unsafe is drawn and nothing is left out', () => {
  const property = fc.property(anyText, (text) => {
    const atoms = [...atomsOf(text)];
    expect(shown(text)).not.toMatch(UNSAFE);
    expect(atoms.every(({ width }) => width > 0)).toBe(true);
    expect(atoms.reduce((sum, { length }) => sum + length, 0)).toBe(text.length);
  });
  fc.assert(property, { numRuns: 2000 });
});

test('rows fit their width, and together hold all of the text', () => {
  const property = fc.property(anyText, fc.integer({ min: 16, max: 60 }), (text, width) => {
    let drawn = '';
    for (let start = 0; start < text.length; ) {
      const { line, end } = takeRow(text, start, width, 'plain');
      expect(widthOf(line)).toBeLessThanOrEqual(width);
      drawn += textOf(line);
      start = end;
    }
    expect(drawn.replaceAll('ǀ', '')).toBe(shown(text).replaceAll('ǀ', ''));
  });
  fc.assert(property, { numRuns: 1000 });
});

test('a right-to-left word is fenced off from its neighbours', () => {
  expect(textOf(takeRow('mv אב 12 גד', 0, 40, 'plain').line)).toBe('mv ǀאבǀ 12 ǀגדǀ');
});

test('a cut falls between graphemes, and counts cells', () => {
  expect(textOf(fit('文档文档', 6))).toBe('文档…');
  expect(textOf(fit('e\u0301e\u0301e\u0301e\u0301', 3))).toBe('e\u0301e\u0301…');
  fc.assert(fc.property(anyText, fc.nat(30), (text, width) => widthOf(fit(text, width)) <= width));
});

test('in a name, an emoji sequence is drawn as its first character, and a flag stays', () => {
  const scotland = '\u{1F3F4}\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}';
  expect(textOf(fit(`👨‍👩‍👧‍👦 👍🏽 ❤️‍🔥 1️⃣ 🇩🇪 ${scotland} a\uFE0F`, 60))).toBe('👨 👍 ❤ 1 🇩🇪 🏴 a<U+FE0F>');
});

test('a message wraps between words', () => {
  expect(wrapWords('one two three', 8).map(textOf)).toEqual(['one two', 'three']);
});

test('text for a notifier is one bounded line, with its emoji', () => {
  expect(safeText('done 👩‍💻\n\x1b]0;x')).toBe('done 👩‍💻<LF><ESC>]0;x');
  expect(safeText('x'.repeat(1e6), 10)).toBe('xxxxxxxxx…');
  fc.assert(fc.property(anyText, (text) => !/[\p{Cc}\u202a-\u202e]/u.test(safeText(text))));
});
