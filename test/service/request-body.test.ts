import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll, expect, test } from 'vitest';
import { readFileVersion, readRequestBody } from '../../src/service/request-body.ts';
import { readUnifiedDiff } from '../../src/text/unified-diff.ts';

const folder = fs.realpathSync(fs.mkdtempSync(`${tmpdir()}/beckon-files-`));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const requestOf = (effect) => ({
  id: 'a',
  arrivedAt: 0,
  content: { tool: 'T', folder, notes: [], fields: [], effect },
});
const effectOf = async (effect) => (await readRequestBody(requestOf(effect), folder)).effect;
const write = (path) => ({ kind: 'write', path, text: 'new\n' });

test('a write is a new file, or an overwrite with a diff, and says where a link leads', async () => {
  fs.writeFileSync(`${folder}/old`, 'line\n'.repeat(9));
  fs.symlinkSync('old', `${folder}/link`);
  expect(await effectOf(write('fresh'))).toMatchObject({ change: 'create', added: 1, removed: 0 });
  expect(await effectOf(write('link'))).toMatchObject({ change: 'overwrite', target: 'old', added: 1, removed: 9 });
});

test.each([
  ['fifo', (path) => execFileSync('mkfifo', [path]), 'it is not a regular file'],
  ['huge', (path) => fs.writeFileSync(path, Buffer.alloc(5 << 20)), 'it is over 4 MiB'],
  ['binary', (path) => fs.writeFileSync(path, Buffer.from([255, 254])), 'it is not UTF-8 text'],
])('a %s file is not compared, and the new text is still shown', async (name, make, problem) => {
  make(`${folder}/${name}`);
  expect(await effectOf(write(name))).toMatchObject({ change: 'write', problem, content: 'new\n' });
});

test('a patch shows each of its files, and its version changes with any of them', async () => {
  for (const name of ['kept', 'gone']) fs.writeFileSync(`${folder}/${name}`, 'a\nb\n');
  const lines = readUnifiedDiff('--- kept\n+++ kept\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n');
  const patch = {
    kind: 'files',
    changes: [
      { kind: 'diff', path: 'kept', lines },
      { kind: 'delete', path: 'gone' },
    ],
  };
  const { effect, version } = await readRequestBody(requestOf(patch), folder);
  expect(effect.files).toMatchObject([
    {
      change: 'edit',
      content: [{ text: 'a' }, { kind: 'removed', number: 2 }, { kind: 'added', number: 2, text: 'c' }],
    },
    { change: 'delete', removed: 2 },
  ]);
  expect(await readFileVersion(requestOf(patch))).toBe(version);
  fs.appendFileSync(`${folder}/gone`, 'more\n');
  expect(await readFileVersion(requestOf(patch))).not.toBe(version);
});

test('a plan is what its file holds now, and nothing once that is gone', async () => {
  const plan = { kind: 'plan', text: 'Old', path: `${folder}/plan.md` };
  fs.writeFileSync(plan.path, 'Newer');
  expect(await effectOf(plan)).toEqual({ kind: 'plan', text: 'Newer' });
  fs.rmSync(plan.path);
  expect(await effectOf(plan)).toEqual({ kind: 'plan', text: '' });
});
