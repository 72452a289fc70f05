import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.mjs';
import { macTool } from '../support/home.mjs';
import { until } from '../support/wait.mjs';

test('a click still works, and an edit is still compared, after Homebrew has upgraded Node', async () => {
  const box = sandbox({ settings: { pages: { backend: 'terminal-notifier' } } });
  macTool(box, 'terminal-notifier');
  const cellar = box.path('brew/Cellar/node');
  fs.mkdirSync(`${cellar}/24.1.0/bin`, { recursive: true });
  fs.copyFileSync(process.execPath, `${cellar}/24.1.0/bin/node`, fs.constants.COPYFILE_FICLONE);
  // A Node that was built with shared libraries finds them beside its own folder.
  fs.symlinkSync(join(process.execPath, '../../lib'), `${cellar}/24.1.0/lib`);
  fs.mkdirSync(box.path('brew/opt'));
  fs.symlinkSync(`${cellar}/24.1.0`, box.path('brew/opt/node'));
  await box.start({ env: { BECKON_NODE: box.path('brew/opt/node/bin/node') } });
  const tmux = await box.tmux();
  const terminal = await tmux.attach();
  const pane = await tmux.window();
  await box.session('api', { pane }).send('Elicitation');
  const { execute } = JSON.parse(await until(() => box.read('calls')));

  fs.renameSync(`${cellar}/24.1.0`, `${cellar}/24.2.0`);
  fs.rmSync(box.path('brew/opt/node'));
  fs.symlinkSync(`${cellar}/24.2.0`, box.path('brew/opt/node'));
  // Where the machine has another Node in a usual place, the click would find that one.
  expect(fs.existsSync(/BECKON_NODE=(\S+)/.exec(execute)[1])).toBe(true);
  expect(await box.spawn('env', ['-i', 'PATH=/nowhere', '/bin/sh', '-c', execute])).toMatchObject({ stderr: '' });
  await terminal.expectShowing(pane);

  const tool_input = { file_path: box.write('old.txt', 'old\n'), content: 'new\n' };
  await box.session('web', { pane: await tmux.window() }).request({ tool_name: 'Write', tool_input });
  expect(await (await tmux.dashboard()).waitFor('Deny')).toContain('1 - old');
});
