import fc from 'fast-check';
import { expect, test } from 'vitest';
import { widthOf } from '../../../src/text/cells.ts';
import { editLine, viewLine } from '../../../src/ui/terminal/line-editor.ts';

const key = (name: string) => ({ kind: 'key', name, isCharacter: [...name].length === 1, isAlone: true }) as const;
const paste = (text: string) => ({ kind: 'paste', text }) as const;
/** A bar marks the cursor. */
const line = (marked: string) => ({ text: marked.replace('|', ''), cursor: marked.indexOf('|') });
const textOf = (spans) => spans.map(({ text }) => text).join('');

const EDITS = [
  ['x', 'a|b', 'ax|b'],
  ['\u0301', 'e|b', 'e\u0301|b'],
  ['left', 'a👩‍💻|', 'a|👩‍💻'],
  ['ctrl-b', '|a', '|a'],
  ['right', '|e\u0301a', 'e\u0301|a'],
  ['ctrl-f', 'a|', 'a|'],
  ['home', 'ab|', '|ab'],
  ['ctrl-a', 'a|b', '|ab'],
  ['end', '|ab', 'ab|'],
  ['ctrl-e', 'a|b', 'ab|'],
  ['word-left', 'src/été  |', 'src/|été  '],
  ['alt-b', ' on|e', ' |one'],
  ['word-right', '| one two', ' one| two'],
  ['alt-f', 'one|, ', 'one, |'],
  ['backspace', 'a🇫🇷|b', 'a|b'],
  ['backspace', '|a', '|a'],
  ['delete', 'a|👩‍💻b', 'a|b'],
  ['ctrl-d', 'a|', 'a|'],
  ['ctrl-u', 'one |two', '|two'],
  ['ctrl-k', 'one| two', 'one|'],
  ['ctrl-w', 'see src/a.ts |now', 'see |now'],
];

test.each(EDITS)('%j turns %j into %j', (name, before, after) => {
  expect(editLine(line(before), key(name))).toEqual(line(after));
});

test.each([key('enter'), key('escape'), key('up'), key('constructor'), { kind: 'focus', isFocused: true } as const])(
  '%j is no edit',
  (input) => {
    expect(editLine(line('a|'), input)).toBeUndefined();
  },
);

test('a paste goes in at the cursor, on one line', () => {
  expect(editLine(line('a|b'), paste('1\r\n2\t3  4'))).toEqual(line('a1 2 3  4|b'));
});

test('a line stops at 16,000 characters, between graphemes, and keeps what it had', () => {
  expect(editLine(line('|end'), paste('😀'.repeat(1e6)))).toEqual(line(`${'😀'.repeat(7998)}|end`));
  const full = line(`|${'a'.repeat(16_000)}`);
  expect(editLine(full, key('b'))).toEqual(full);
});

test.each([
  ['|', ['', ' ', '']],
  ['one |two', ['one ', 't', 'wo']],
  ['abcdefghi|', ['abcdefghi', ' ', '']],
  ['abcdefghijklmnop|', ['…ijklmnop', ' ', '']],
  ['|abcdefghijklmnop', ['', 'a', 'bcdefghi…']],
  ['abcdefghij|klmnop', ['…fghij', 'k', 'lm…']],
  ['日本語日本語|日', ['…日本語', '日', '']],
  ['a|\x1bb', ['a', '<ESC>', 'b']],
])('in ten cells %j shows as %j', (marked, pieces) => {
  const { before, at, after } = viewLine(line(marked), 10);
  expect([before, at, after].map(textOf)).toEqual(pieces);
});

test('after any edits the cursor is between graphemes and in sight, and the view is safe and fits', () => {
  const unit = fc.constantFrom('a', 'word ', '日', '\u0301', '🇫', '👩', '\u200d', '\x1b', 'ש', '\n');
  const input = fc.oneof(fc.constantFrom(...EDITS.map(([name]) => key(name))), fc.string({ unit }).map(paste));
  const property = fc.property(
    fc.array(input, { size: 'medium', maxLength: 20 }),
    fc.integer({ min: 1, max: 40 }),
    (inputs, width) => {
      const state = inputs.reduce((state, each) => editLine(state, each) ?? state, line('|'));
      const starts = [...new Intl.Segmenter().segment(state.text)].map(({ index }) => index);
      expect([...starts, state.text.length]).toContain(state.cursor);
      const { before, at, after } = viewLine(state, width);
      expect(widthOf(at)).toBeGreaterThan(0);
      expect(widthOf([...before, ...at, ...after])).toBeLessThanOrEqual(width);
      expect(textOf([...before, ...at, ...after])).not.toMatch(/\p{C}/u);
    },
  );
  fc.assert(property);
});
