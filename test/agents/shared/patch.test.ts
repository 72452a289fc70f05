import { expect, test } from 'vitest';
import { listPatchedFiles, readPatch } from '../../../src/agents/shared/patch.ts';

const wrap = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

test('a patch gives each file’s change, and its headings alone name the same files', () => {
  const update = ['*** Update File: b', '*** Move to: c', '@@ class B', ' same', '-old', '+new'];
  const patch = wrap('*** Add File: a', '+one', ...update, '*** Delete File: d');
  expect(readPatch(patch)).toMatchObject([
    { kind: 'add', path: 'a', text: 'one\n' },
    { kind: 'update', path: 'b', movedTo: 'c', chunks: [{ after: 'class B', lines: [' same', '-old', '+new'] }] },
    { kind: 'delete', path: 'd' },
  ]);
  expect(listPatchedFiles(patch)).toEqual(readPatch(patch).map(({ kind, path, movedTo }) => ({ kind, path, movedTo })));
});

test.each([
  ['an indented marker, which Codex obeys', wrap('*** Update File: a', '+x', ' *** Delete File: b')],
  ['another machine', wrap('*** Environment ID: far', '*** Delete File: b')],
  ['a second end', wrap('*** Delete File: a', '*** End Patch', '*** Delete File: b')],
  ['no file', wrap()],
  ['no end', '*** Begin Patch\n*** Delete File: a'],
])('a patch with %s is not read', (_, text) => {
  expect(readPatch(text)).toBeUndefined();
});
