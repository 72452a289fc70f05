import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectRow, installCodex, startCodex, withCodex } from './codex.mjs';

const SETTINGS = { pages: { longTurnSeconds: 0 } };

test('a prompt that has the word "exec" does not make its session headless, and `codex exec` is', async () => {
  const { box, tmux, start } = await withCodex({ flags: '--no-daemon --yolo', settings: SETTINGS });
  await tmux.attach();
  const api = await start('api', "'do:say fix the docker exec script'");
  await expectRow(box, 'api', { state: 'done', pane: api.id });
  const web = await start('web', "'exec the app-server --listen script'");
  await expectRow(box, 'web', { state: 'done', pane: web.id });
  await box.expectPages(2);

  await tmux.window('codex -m mock exec --skip-git-repo-check do:hang', '-c', box.home);
  await expectRow(box, 'home', { state: 'working', pane: null });
});

test('a client of the daemon is found in its pane under another name', async () => {
  const { box, tmux } = await withCodex({ settings: SETTINGS });
  await tmux.attach();
  const vendor = join(await installCodex(), `@openai/codex-${process.platform}-${process.arch}/vendor`);
  symlinkSync(join(vendor, readdirSync(vendor)[0], 'bin/codex'), join(box.bin, '.wrapped'));
  box.program('codex', 'exec .wrapped "$@"');
  const api = await startCodex(box, tmux);
  await api.prompt('do:say Found');
  await box.expectList({ state: 'done', pane: api.id });
  expect(await box.expectPages(1)).toMatchObject([{ body: 'Found' }]);
});

test('a session of the daemon whose title does not name it has no pane, and still pages', async () => {
  const { box, tmux, start } = await withCodex({ config: 'tui.terminal_title = ["activity"]' });
  await tmux.attach();
  const api = await start('api');
  await api.prompt('do:bash touch lost');
  await box.expectList({ state: 'waiting', pane: null });
  expect(await box.expectPages(1)).toMatchObject([{ title: 'Codex needs you' }]);
});
