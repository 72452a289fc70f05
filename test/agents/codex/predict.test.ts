// Each result is what Codex 0.169 did.
import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project, toPatch } from '../predicting.mjs';

const update = (...lines) => ({ patch: toPatch('*** Update File: a', ...lines) });

test.each([
  ['a\n\n', ['@@', '+x'], 'a\n\nx\n'],
  ['a\r\nb\nc\n\r\n', ['@@', '+x', '@@', '+y'], 'a\r\nb\nc\n\r\nx\r\ny\r\n'],
  [' a\n\n', ['@@', ' ', '*** End of File', '@@', '+x'], ' a\n\nx\n'],
  ['a\n', ['@@', '-a'], ''],
  ['a\rb\rc\r', ['@@', '-b', '+x'], 'a\rx\rc\r'],
  ['a\u0085\nb\na\ufeff\n', ['@@', '-a', '+x'], 'x\nb\na\ufeff\n'],
  ['a\ufeff\nb\n a\n', ['@@', '-a', '+x'], 'a\ufeff\nb\nx\n'],
  ['a\n*** x\n', ['@@', ' a', ' *** x', '+y'], 'a\n*** x\ny\n'],
])('in %j, the chunks %j leave %j', (file, lines, result) => {
  expect(project('codex', { a: file }).textAfter(update(...lines), 'a')).toBe(result);
});

test.each([
  ['two chunks meet at the end of the file', ['@@', '+b', '@@', ' a', '+c']],
  ['a line ends in two CRs', ['@@', '-a', '+x\r\r']],
  ['a heading has a space in front', ['@@', '-a', '+x', ' *** Delete File: b']],
])('there is no Allow where %s', (_, lines) => {
  expect(project('codex', { a: 'a\n' }).findings(update(...lines)).noAllow).toEqual(expect.any(String));
});

test.each([
  ['a\nb\nc\n\n', '@@ -1,2 +1,4 @@\n a\n-b\n-c\n \n+x\n+\n', 'a\n\nx\n\n'],
  ['a\nb', '@@ -1,2 +1,2 @@\n a\n-b\n\\ No newline at end of file\n+x\n', 'a\nx\n'],
  ['', '@@ -0,0 +1 @@\n+x\n', 'x\n'],
  ['a\rb\r', '@@ -1,2 +1,2 @@\n a\r-b\r+x\r', 'a\rx\r'],
])('in %j, the daemon’s diff %j leaves %j', (file, diff, result) => {
  const { path, textAfter } = project('codex', { a: file });
  expect(textAfter({ files: [{ kind: 'update', path: path('a'), diff }] }, 'a')).toBe(result);
});

test.each(['@@ -1 +1 @@\n-b\n+x\n', '+x\n', '@@ -9,0 +9 @@\n+x\n', '@@ -1 +1 @@\n?a\n'])(
  'there is no Allow for the daemon’s diff %j, which does not fit the file',
  (diff) => {
    const { path, findings } = project('codex', { a: 'a\nb\n' });
    expect(findings({ files: [{ kind: 'update', path: path('a'), diff }] }).noAllow).toContain('does not fit');
  },
);

test('a change through a link to a file warns that Codex may stop there, and one through a link to a folder does not', () => {
  const { findings } = project('codex', { 'lib/real': 'a\n', a: { link: 'lib/real' }, src: { link: 'lib' } });
  const change = (path) => findings({ patch: toPatch(`*** Update File: ${path}`, '@@', '-a', '+x') }).files;
  expect(change('a')).toMatchObject([{ target: 'lib/real', warnings: [expect.stringContaining('may refuse')] }]);
  expect(change('src/real')).toMatchObject([{ target: 'lib/real', warnings: [] }]);
});

test('a move loses the executable bit', () => {
  const { path, findings } = project('codex', { a: 'a\n' });
  chmodSync(path('a'), 0o755);
  expect(findings(update('*** Move to: b', '@@', '-a', '+x')).files).toMatchObject([
    { movedTo: 'b', warnings: ['It will no longer be executable'] },
  ]);
});
