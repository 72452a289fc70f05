// From an agent's request to the body that the glance draws, with the helper's work done in this process.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { beforeEach, expect, test } from 'vitest';
import { describeInput } from '../../src/agents/claude/content.ts';
import { describeRequest } from '../../src/agents/codex/hooks/held-hook.ts';
import { PREDICTORS } from '../../src/agents/predictors.ts';
import { doJob } from '../../src/effects/files/job.ts';
import { RequestBodies } from '../../src/source/request-bodies.ts';

const bodies = new RequestBodies({ work: async (job) => doJob(job, PREDICTORS), keepReady() {} });

let folder = '';
beforeEach(() => {
  folder = fs.realpathSync(fs.mkdtempSync(`${tmpdir()}/beckon-files-`));
  return () => fs.rmSync(folder, { recursive: true });
});

const save = (name, content) => fs.writeFileSync(`${folder}/${name}`, content);
const waiting = (content) => ({ request: { id: 'a', arrivedAt: 0, content }, sessionFolder: folder });
const claude = (tool, input) => waiting(describeInput(tool, input, folder, true));
const write = (file_path) => claude('Write', { file_path, content: 'new\n' });
const effectOf = async (request) => (await bodies.read(request)).effect;

function codex(...lines) {
  const command = ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');
  return waiting(describeRequest({ tool_name: 'apply_patch', tool_input: { command }, cwd: folder }, 'a', 0).content);
}

const move = (from, to) => codex(`*** Update File: ${from}`, `*** Move to: ${to}`, '-one', '+two');

test('a write is a new file, or an overwrite with a diff, and says where a link leads', async () => {
  save('old', 'line\n'.repeat(9));
  fs.symlinkSync('old', `${folder}/link`);
  fs.symlinkSync('nowhere/yet', `${folder}/dangling`);
  expect(await effectOf(write('fresh'))).toMatchObject({ change: 'create', added: 1, removed: 0, warnings: [] });
  expect(await effectOf(write('link'))).toMatchObject({ change: 'overwrite', target: 'old', added: 1, removed: 9 });
  expect(await effectOf(write('dangling'))).toMatchObject({ change: 'create', target: 'nowhere/yet' });
});

test.each([
  ['FIFO', (path) => execFileSync('mkfifo', [path]), 'write', 'it is not a regular file'],
  ['huge file', (path) => fs.writeFileSync(path, Buffer.alloc(5 << 20)), 'overwrite', 'it is over 4 MiB'],
  ['binary file', (path) => fs.writeFileSync(path, Buffer.from([0, 255, 254])), 'overwrite', 'it is not text'],
  ['link to itself', (path) => fs.symlinkSync(path, path), 'write', 'it cannot be read (ELOOP)'],
])('a %s is not compared, and the new text is still shown', async (_, make, change, problem) => {
  make(`${folder}/odd`);
  expect(await effectOf(write('odd'))).toMatchObject({ change, problem, content: [{ text: 'new' }] });
});

test('a file in another encoding shows the bytes that it would lose', async () => {
  save('old', Buffer.from('caf\xe9\n', 'latin1'));
  expect(await effectOf(codex('*** Add File: old', '+café'))).toMatchObject({
    warnings: [expect.stringContaining('not UTF-8'), 'Its encoding changes to UTF-8'],
    content: [{ text: 'caf<0xE9>' }, { text: 'café' }],
  });
});

test('a move to a new name is one change, and a move onto itself is a deletion', async () => {
  save('a', 'one\n');
  expect(await effectOf(move('a', 'b'))).toMatchObject({ change: 'edit', path: 'a', movedTo: 'b', added: 1 });
  expect(await effectOf(move('a', './a'))).toMatchObject({ change: 'delete', path: 'a', added: 0, removed: 1 });
});

test('a move onto a link shows the file behind it, and a deleted link says that its file stays', async () => {
  save('a', 'one\n');
  save('real', 'kept\nkept\n');
  fs.symlinkSync('real', `${folder}/link`);
  expect((await effectOf(move('a', 'link'))).files).toMatchObject([
    { change: 'overwrite', path: 'link', target: 'real', removed: 2 },
    { change: 'delete', path: 'a' },
  ]);
  expect(await effectOf(codex('*** Delete File: link'))).toMatchObject({
    change: 'delete',
    removed: 0,
    warnings: [expect.stringContaining('link to real')],
  });
});

test('a file with other names warns only where they change too', async () => {
  save('a', 'one\n');
  fs.linkSync(`${folder}/a`, `${folder}/twin`);
  expect((await effectOf(codex('*** Add File: a', '+x'))).warnings).toEqual([expect.stringContaining('hard links')]);
  expect((await effectOf(write('a'))).warnings).toEqual([]);
});

test.each(['kept', 'gone', 'target'])('an Allow of a patch is refused once `%s` has been saved', async (name) => {
  for (const each of ['kept', 'gone']) save(each, 'one\n');
  const patch = codex('*** Update File: kept', '*** Move to: target', '-one', '+two', '*** Delete File: gone');
  const { version } = await bodies.read(patch);
  expect(await bodies.isAsShown(patch, version)).toBe(true);
  fs.appendFileSync(`${folder}/${name}`, 'more\n');
  expect(await bodies.isAsShown(patch, version)).toBe(false);
});

test('a patch whose files hold over 16 MiB is shown as it was sent, and cannot be allowed', async () => {
  const names = ['a', 'b', 'c', 'd', 'e'];
  for (const name of names) save(name, Buffer.alloc(4 << 20, 'line\n'));
  const patch = codex(...names.map((name) => `*** Delete File: ${name}`));
  const body = await bodies.read(patch);
  expect(body).toMatchObject({
    noAllow: 'Its files hold over 16 MiB in all.',
    fields: [
      ...names.map((text) => ({ name: 'would be lost', text })),
      { text: expect.stringContaining('Delete File: e') },
    ],
  });
  expect(await bodies.isAsShown(patch, body.version)).toBe(false);
});

test('a text that would take too much memory is shown as it was sent, and cannot be allowed', async () => {
  const content = `設${'x'.repeat(8_000_000)}`;
  const { noAllow, fields } = await bodies.read(claude('Write', { file_path: 'new', content }));
  expect([noAllow, fields.some(({ text }) => text === content)]).toEqual(['Its text is too long to compare.', true]);
});

test('the largest patch gives the service a short list of lines, and loses none', async () => {
  const names = Array.from({ length: 20 }, (_, index) => `file${index}`);
  for (const name of names) save(name, 'a line\n'.repeat(60_000));
  const { files } = await effectOf(codex(...names.map((name) => `*** Delete File: ${name}`)));
  const lines = files.flatMap(({ content }) => content);
  expect(lines.length).toBeLessThan(1000);
  expect(lines.reduce((sum, { text }) => sum + text.split('\n').length, 0)).toBe(1_200_000);
});

test('an edit of a notebook shows the cell that it replaces, and the outputs that go', async () => {
  const cell = { id: 'x', cell_type: 'code', source: ['train()\n', 'save()'], outputs: [{}] };
  save('n.ipynb', JSON.stringify({ cells: [cell] }, null, 1));
  const input = { notebook_path: 'n.ipynb', cell_id: 'x', new_source: 'train()' };
  expect(await effectOf(claude('NotebookEdit', input))).toMatchObject({
    part: 'cell 1',
    warnings: ["Clears the cell's 1 output"],
    content: [{ kind: 'same' }, { kind: 'removed', text: 'save()' }],
  });
});

test.each([
  ['a tool that beckon does not know', 'Teleport', { to: 'there' }],
  ['a workflow by its name', 'Workflow', { name: 'deploy', script: 'harmless()' }],
  ['a workflow whose file is missing', 'Workflow', { scriptPath: 'missing.js' }],
])('%s cannot be allowed', async (_, tool, input) => {
  const body = await bodies.read(claude(tool, input));
  expect([body.noAllow, JSON.stringify(body)]).toEqual([expect.any(String), expect.not.stringContaining('harmless')]);
  expect(await bodies.isAsShown(claude(tool, input), body.version)).toBe(false);
});

test('a plan is what its file holds now, and nothing once that is gone', async () => {
  const effect = { kind: 'plan', text: 'Old', path: `${folder}/plan.md` };
  const plan = waiting({ tool: 'Plan', folder, notes: [], fields: [], effect });
  save('plan.md', 'Newer');
  expect(await effectOf(plan)).toEqual({ kind: 'plan', text: 'Newer' });
  fs.rmSync(effect.path);
  expect(await effectOf(plan)).toEqual({ kind: 'plan', text: '' });
});

test('a patch that cannot be worked out has no Allow, and shows the files that it would delete or replace', async () => {
  for (const name of ['source', 'target', 'deleted']) save(name, `the ${name} text\n`);
  fs.symlinkSync('source', `${folder}/link`);
  const misfit = ['*** Update File: source', '*** Move to: target', '-absent', '+two'];
  const others = ['*** Delete File: deleted', '*** Delete File: link', '*** Add File: fresh', '+new'];
  const { noAllow, fields } = await bodies.read(codex(...misfit, ...others));
  expect(noAllow).toContain('does not fit');
  expect(fields.filter(({ name }) => name.includes('lost'))).toMatchObject([
    { name: 'target would be lost, and holds', text: 'the target text\n' },
    { name: 'deleted would be lost, and holds', text: 'the deleted text\n' },
  ]);
});
