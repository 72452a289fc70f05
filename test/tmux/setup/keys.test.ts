import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { defaultSettings } from '../../../src/settings/schema.ts';
import { bindKeys, unbindKeys } from '../../../src/tmux/setup/keys.ts';
import { adoptEnvironment } from '../../support/adopt-environment.mjs';
import { sandbox } from '../../support/fixtures.mjs';
import { keysOf } from '../../support/keys.mjs';
import { ROOT } from '../../support/sandbox.mjs';
import { BUILDS } from '../../support/tmux.mjs';

const BINDINGS = [
  'bind b display mine',
  String.raw`bind -r -N "Mine, it's #1" b display "a 'b' \"c\" #{d} \$e ~ 日本;" \; if -F 1 { display f; display g }`,
];

/** `reloadLate` makes the user bind b just after beckon has read the keys, and before it can write. */
async function startServer(build, binding) {
  const box = sandbox({ tmux: build });
  const tmux = await box.tmux();
  const conf = box.write('conf', `set -gu after-list-keys\n${binding}\n`);
  const readB = async () => [
    await tmux.run('list-keys', '-T', 'prefix', 'b'),
    await tmux.run('list-keys', '-aN', '-T', 'prefix', 'b'),
  ];
  await tmux.run('source-file', conf);
  const asBound = await readB();
  await tmux.run('unbind', 'b');
  const reloadLate = () => tmux.run('set-hook', '-g', 'after-list-keys', `source ${conf}`);
  adoptEnvironment(box);
  return { box, tmux, socket: tmux.socket, reloadLate, readB, asBound };
}

describe.each(BUILDS)('with %s', (build) => {
  test.each(BINDINGS)('a free key that the user takes while beckon binds it stays theirs: %s', async (binding) => {
    const { tmux, socket, reloadLate, readB, asBound } = await startServer(build, binding);
    await reloadLate();
    const keys = await bindKeys(socket, defaultSettings.tmux);
    expect(await readB()).toEqual(asBound);
    expect(keys).toContainEqual({ role: 'popupKey', wanted: 'b', key: 'a' });
    expect(await keysOf(tmux)).toBe('B N a');
  });

  test.each([
    ['binds it again', (socket) => bindKeys(socket, defaultSettings.tmux), 'B N a'],
    ['moves to another', (socket) => bindKeys(socket, { ...defaultSettings.tmux, popupKey: 'k' }), 'B N k'],
    ['is uninstalled', unbindKeys, ''],
  ])("beckon's key, taken by the user while beckon %s, stays theirs", async (_, change, keysAfter) => {
    const { tmux, socket, reloadLate, readB, asBound } = await startServer(build, BINDINGS[1]);
    await bindKeys(socket, defaultSettings.tmux);
    await reloadLate();
    await change(socket);
    expect(await readB()).toEqual(asBound);
    expect(await keysOf(tmux)).toBe(keysAfter);
  });

  test('the key that explains a plugin which cannot build gives way too', async () => {
    const { box, tmux, reloadLate, readB, asBound } = await startServer(build, BINDINGS[1]);
    await tmux.attach();
    fs.cpSync(`${ROOT}/bin`, box.path('no-clone/bin'), { recursive: true });
    await reloadLate();
    await box.spawn('sh', [box.path('no-clone/bin/plugin.sh'), 'load'], { env: tmux.env });
    expect(await readB()).toEqual(asBound);
    expect(await keysOf(tmux)).toBe('a');
  });

  test.each(['unbind -a', 'unbind -a -T root', 'unbind -a; unbind -a -T root'])(
    'after %s, the server lives, and gets the keys',
    async (unbinding) => {
      const { box, tmux, socket } = await startServer(build, BINDINGS[0]);
      await tmux.attachControl();
      await tmux.script(unbinding);
      await bindKeys(socket, defaultSettings.tmux);
      expect(await keysOf(tmux)).toBe('B N b');

      await unbindKeys(socket);
      fs.cpSync(`${ROOT}/bin`, box.path('no-clone/bin'), { recursive: true });
      await box.spawn('sh', [box.path('no-clone/bin/plugin.sh'), 'load'], { env: tmux.env });
      expect(await keysOf(tmux)).toBe('b');
    },
  );
});
