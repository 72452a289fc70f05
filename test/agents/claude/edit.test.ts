import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdit } from '../../../src/agents/claude/files/edit.ts';

// Each result is what Claude Code 2.1.358 wrote.
test.each([
  ['a\n', 'a', '$& $$', '$& $$\n'],
  ['a\nb\nc\n', 'b', '', 'a\nc\n'],
  ['a b\nc\n', 'b', '', 'a c\n'],
  ['a\r\nb\r\nc\r\n', 'a\nb', 'x\ny', 'x\r\ny\r\nc\r\n'],
  ['a\r\nb\r\n', 'a', 'x\r\ny', 'x\r\ny\r\nb\r\n'],
  ['a\nb\n', 'a', 'x\r\ny', 'x\r\ny\nb\n'],
  ['a\r\nb\r\nc\n', 'a', 'x\ny', 'x\r\ny\r\nb\r\nc\n'],
  ['a\r\nb\nc\n', 'c', 'x\ny', 'a\r\nb\nx\ny\n'],
  ['a\r\nb\n', 'a', 'x', 'x\nb\n'],
  ['a\r\nb\r\nc\r\nd\ne\nf\ng\n', 'a\nb\nc', 'a\nx\nc', 'a\r\nx\nc\r\nd\ne\nf\ng\n'],
  ['a\r\nb\nc\r\nd\r\n', 'b', 'x\ny', 'a\r\nx\ny\nc\r\nd\r\n'],
  ['a\r\nb\nc\r\nd\r\n', 'b\n', 'b\nx\n', 'a\r\nb\nx\nc\r\nd\r\n'],
  ['a\nb\r\nc\r\n', 'b\n', 'b\nx\n', 'a\nb\r\nx\r\nc\r\n'],
  ['a\r\nb\r\nc\nd', 'd', 'x\ny', 'a\r\nb\r\nc\nx\ny'],
  ['say(“x”) it’s\n', `say("x") it's`, `"a" ('b') it's x"y" —"z"`, '“a” (‘b’) it’s x”y” —“z”\n'],
  ['it’s\n', "it's", `"a" isn't`, '"a" isn’t\n'],
  ['\ufeffa\n', 'a', 'b', '\ufeffb\n'],
  ['\ufeff \n', '', 'x\n', '\ufeffx\n'],
  [' \r\n', '', 'x\ny\n', 'x\r\ny\r\n'],
  ['', '', 'x', 'x'],
  [' \n', '', 'x', 'x'],
])('in %j, replacing %j with %j gives %j', (file, before, after, text) => {
  expect(applyEdit(file, { before, after })).toEqual({ text, matches: 1 });
});

test.each([
  ['a\n', 'b'],
  ['a\n', '.'],
  ['a\n', ''],
  ['a\r\nb\r\n', 'a\r\nb'],
])('%j has no match for %j', (file, before) => {
  expect(applyEdit(file, { before, after: 'x' })).toBeUndefined();
});

test('every match is counted, and replaced only if that is asked for', () => {
  expect(applyEdit('a a', { before: 'a', after: 'b' })).toEqual({ text: 'b a', matches: 2 });
  expect(applyEdit('aaaaa', { before: 'aa', after: 'b', replaceAll: true })).toEqual({ text: 'bba', matches: 2 });
  expect(applyEdit('b x\nb\nc\n', { before: 'b', after: '', replaceAll: true })).toEqual({
    text: 'b x\nc\n',
    matches: 1,
  });
});

test('a result past 16 MiB is refused without being built', () => {
  const edit = (length: number) => ({ before: 'a', after: 'b'.repeat(length), replaceAll: true });
  expect(applyEdit('a'.repeat(4096), edit(4096))?.text.length).toBe(16 * 1024 * 1024);
  expect(applyEdit('a'.repeat(4096), edit(4097))).toBeUndefined();
  expect(applyEdit('a'.repeat(1e6), edit(1e6))).toBeUndefined();
});

test('an edit does to a CRLF file what it does to the same file with LF', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '$&'), maxLength: 4 });
  const toCrlf = (source?: string) => source?.replaceAll('\n', '\r\n');
  const property = fc.property(text, text, text, text, fc.boolean(), (start, before, end, after, replaceAll) => {
    const file = `${start}${before}${end}x\n`;
    const edit = { before, after, replaceAll };
    expect(applyEdit(toCrlf(file), edit)?.text).toBe(toCrlf(applyEdit(file, edit)?.text));
  });
  fc.assert(property);
});
