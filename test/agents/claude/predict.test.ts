// Each result is what Claude Code 2.1.358 did.
import { expect, test } from 'vitest';
import { project } from '../predicting.mjs';

const write = (text) => ({ kind: 'write', path: 'a', text });

test.each([
  ['a\r\nb\r\n', 'x\ny\n', 'x\ny\n'],
  ['\ufeffa\n', 'x\n', '\ufeffx\n'],
  ['\ufeffa\n', '', ''],
])('over %j, a write of %j leaves %j', (file, text, result) => {
  expect(project('claude', { a: file }).textAfter(write(text), 'a')).toBe(result);
});

test.each([
  ['Latin-1', Buffer.from('café\n', 'latin1')],
  ['text with a NUL', 'a\0b\n'],
])('a write over %s shows what would be lost, and warns that Claude may refuse', (_, file) => {
  const [effect] = project('claude', { a: file }).findings(write('x\n')).files;
  expect(effect).toMatchObject({ change: 'overwrite', removed: 1 });
  expect(effect.warnings).toContainEqual(expect.stringContaining('may refuse'));
});

test('an edit whose straight quotes match curly ones is drawn as a diff of the file, with no warning', () => {
  const edit = { kind: 'edit', path: 'a', before: '"x"', after: '"y"' };
  const [effect] = project('claude', { a: 'say “x”\n' }).findings(edit).files;
  expect(effect).toMatchObject({ problem: undefined, warnings: [] });
  expect(effect.content.map(({ text }) => text)).toEqual(['say “x”', 'say “y”']);
});

test('every match means every one with the same curly quotes as the first', () => {
  const edit = { kind: 'edit', path: 'a', before: '"x"', after: '"y"', replaceAll: true };
  expect(project('claude', { a: '“x” ”x“ “x”\n' }).textAfter(edit, 'a')).toBe('“y” ”x“ “y”\n');
});

test('an edit of thousands of lines in a file with mixed line ends says that it is too large to compare', () => {
  const edit = { kind: 'edit', path: 'a', before: 'x', after: 'y', replaceAll: true };
  const { files } = project('claude', { a: 'x\r\nx\n'.repeat(2000) }).findings(edit);
  expect(files).toMatchObject([{ problem: 'the change is too large' }]);
});

test('an edit that creates a file has no Allow once that file has been saved with text in it', () => {
  const edit = { kind: 'edit', path: 'a', before: '', after: 'x\n' };
  expect(project('claude', { a: 'saved\n' }).findings(edit).noAllow).toBe('It would create a, which exists already.');
});
