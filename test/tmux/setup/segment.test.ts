import { expect, test } from 'vitest';
import { addSegment, removeSegment } from '../../../src/tmux/setup/segment.ts';
import { adoptEnvironment } from '../../support/adopt-environment.mjs';
import { sandbox } from '../../support/fixtures.mjs';

const SEGMENT = '#{?@beckon_status,#{@beckon_status} ,}';
const THEME = '#[fg=red]%H ## #{?client_prefix,a#,b,c} #(true) 日本';

/** `loadThemeLate` makes a theme load just after beckon has read the status line, and before it can write. */
async function startServer() {
  const box = sandbox();
  const tmux = await box.tmux();
  const theme = box.write(
    'theme',
    `set -gu after-show-options\nset -g status-right '${THEME}'\nset -g status-right-length 99`,
  );
  const loadThemeLate = () =>
    tmux.run(
      'set-hook',
      '-g',
      'after-show-options',
      `if -F '#{m:*@beckon_length*,#{hook_arguments}}' 'source ${theme}'`,
    );
  const read = async () => [
    await tmux.run('show-options', '-gv', 'status-right'),
    await tmux.run('show-options', '-gv', 'status-right-length'),
  ];
  adoptEnvironment(box);
  return { tmux, socket: tmux.socket, loadThemeLate, read };
}

test.each([
  ['one session', []],
  [
    'a later session that has its own status line',
    ['new', '-d', '-s', 'own', ';', 'set', '-t', 'own', 'status-right', 'own'],
  ],
])('a theme that loads while the segment is added is kept whole, with %s', async (_, setup) => {
  const { tmux, socket, loadThemeLate, read } = await startServer();
  if (setup.length > 0) await tmux.run(...setup);
  await loadThemeLate();
  await addSegment(socket);
  expect(await read()).toEqual([SEGMENT + THEME, '123']);
  await removeSegment(socket);
  expect(await read()).toEqual([THEME, '99']);
});

test('where every session has its own status line, none of them becomes the global one', async () => {
  const { tmux, socket, read } = await startServer();
  await tmux.run('set', '-g', 'status-right', THEME, ';', 'set', 'status-right', 'own');
  await addSegment(socket);
  expect(await read()).toEqual([SEGMENT + THEME, '64']);
  expect(await tmux.show('#{status-right}')).toBe(`${SEGMENT}own`);
});

test('two that add the segment at once add it once', async () => {
  const { tmux, socket, read } = await startServer();
  await tmux.run('set', '-g', 'status-right', THEME);
  await Promise.all([addSegment(socket), addSegment(socket)]);
  expect(await read()).toEqual([SEGMENT + THEME, '64']);
});

test('a server that has no session yet keeps its status line whole', async () => {
  const { tmux, socket, read } = await startServer();
  await tmux.run('set', '-g', 'status-right', THEME, ';', 'set', '-g', 'exit-empty', 'off', ';', 'kill-session');
  await addSegment(socket);
  expect(await read()).toEqual([SEGMENT + THEME, '64']);
});
