// The tools of Claude Code's whose input is not the whole of their effect.
import { mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withClaude } from './fixtures.mjs';

const script = (name) =>
  `export const meta = { name: '${name}', description: 'About ${name}' };\nreturn '${name} ran';\n`;

async function start() {
  const { box, api, tmux, claude } = await withClaude();
  await claude.prompt('do:feed');
  return { box, feed: api.feed, dashboard: await tmux.dashboard() };
}

async function expectNoAllow(dashboard, text, result) {
  await dashboard.waitFor(text);
  await dashboard.waitForNo(/y Allow|Allowing/);
  await dashboard.answer('n');
  expect(await result).toContain('The user denied');
}

test('a workflow is drawn from the file that runs, and has no Allow where that file is in doubt', async () => {
  const { box, feed, dashboard } = await start();
  const scriptPath = box.write('code/api/flow.js', script('first'));

  const saved = feed.call('Workflow', { scriptPath });
  await dashboard.waitFor('first ran');
  box.write(scriptPath, script('second'));
  await dashboard.answer('y');
  await expectNoAllow(dashboard, 'The file has changed', saved);

  // To the system this path names the file beside the link's target. Claude tidies `link/..` away.
  box.write('elsewhere/flow.js', script('decoy'));
  mkdirSync(box.path('elsewhere/inner'));
  symlinkSync(box.path('elsewhere/inner'), box.path('code/api/link'));
  const doubtful = feed.call('Workflow', { scriptPath: 'link/../flow.js' });
  await expectNoAllow(dashboard, 'link/../flow.js', doubtful);

  box.write(scriptPath, script('from-file'));
  const both = feed.call('Workflow', { script: script('overridden'), scriptPath });
  expect(await dashboard.waitFor('from-file ran')).not.toContain('overridden');
  await dashboard.answer('y');
  expect(await both).toMatch(/launched.*About from-file/s);
});

test('a notebook edit shows the cell that is replaced or deleted, and the outputs that go with it', async () => {
  const { box, feed, dashboard } = await start();
  const outputs = [{ output_type: 'stream', name: 'stdout', text: ['3\n'] }];
  const cells = [
    { cell_type: 'markdown', id: 'intro', metadata: {}, source: ['# Sums'] },
    { cell_type: 'code', id: 'sum', metadata: {}, execution_count: 1, outputs, source: ['a = 1\n', 'print(a + 2)'] },
  ];
  const notebook = JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }, null, 1);
  const path = box.write('code/api/sums.ipynb', `${notebook}\n`);
  await feed.call('Read', { file_path: path });
  const allow = async (input, drawn) => {
    const result = feed.call('NotebookEdit', { notebook_path: path, ...input });
    await dashboard.waitFor(drawn);
    await dashboard.answer('y');
    await result;
    return JSON.parse(box.read(path)).cells;
  };

  const replaced = await allow(
    { cell_id: 'sum', new_source: 'a = 1\nprint(a)' },
    /sums\.ipynb, cell 2 .*! Clears the cell's 1 output.*- print\(a \+ 2\).*\+ print\(a\)/s,
  );
  expect(replaced).toMatchObject([cells[0], { source: 'a = 1\nprint(a)', outputs: [] }]);
  const inserted = await allow(
    { cell_id: 'cell-0', new_source: 'Between', cell_type: 'markdown', edit_mode: 'insert' },
    /new markdown cell 2 .*\+ Between/s,
  );
  expect(inserted).toMatchObject([cells[0], { source: 'Between' }, { id: 'sum' }]);
  const deleted = await allow(
    { cell_id: 'intro', new_source: 'Unused', edit_mode: 'delete' },
    /cell 1 +\+0 -1.*! Deletes the cell.*- # Sums/s,
  );
  expect(deleted).toEqual(inserted.slice(1));
});
