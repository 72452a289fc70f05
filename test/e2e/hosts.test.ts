import { expect, test } from 'vitest';
import { PROTOCOL } from '../../src/link/wire/protocol.ts';
import { sandbox } from '../support/fixtures.mjs';
import { cutOff, expectHosts, findOnDisk, listLinks, routeTo } from '../support/hosts.mjs';
import { CONSENT, linked } from '../support/linked.mjs';

test('a far request is counted, paged once and shown; it is answered only with consent, and is on neither disk', async () => {
  const { desk, tmux, far, api } = await linked({ settings: {} });
  const twin = desk.session('api', { id: api.id, pane: await tmux.window(), pid: api.pid });
  await twin.send('SessionStart');
  const request = await api.request('curl CANARY');
  const same = { id: api.id, pane: api.pane.id };
  await desk.expectList({ ...same, host: 'build', state: 'waiting', requests: 0 }, { ...same, host: null });
  await tmux.expectFormat('#{@beckon_status}', /● 1/);
  expect(JSON.parse((await desk.beckon('status', '--json')).stdout)).toMatchObject({ waiting: 1, ready: 1 });
  const [page] = await desk.expectPages(1);
  expect(page).toMatchObject({ title: 'Claude needs you', subtitle: 'build · api · work / window 1', paneId: null });

  const dashboard = await tmux.dashboard('exec beckon');
  expect(await dashboard.waitFor(/curl CANARY[\s\S]*link\.answers/)).not.toContain('Allow');
  await desk.expectPages(0);

  far.configure(CONSENT);
  await far.list();
  await dashboard.answer('y');
  expect(await request.decision()).toMatchObject({ behavior: 'allow' });
  await api.send('UserPromptSubmit', { prompt: 'CANARY' });
  await far.list();
  desk.configure({ pages: { backend: 'none' }, hosts: JSON.parse(desk.read('.config/beckon/config.json')).hosts });
  await desk.list();
  await api.send('Stop', { last_assistant_message: 'The CANARY sings.' });
  await dashboard.waitFor('The CANARY sings.');
  expect([desk.posts.length, far.posts, desk.log, far.log]).toEqual([1, [], '', '']);
  expect(findOnDisk([desk, far], /CANARY|session-1|code\/api/)).toEqual([]);
});

test('a lost host keeps its rows and pages by itself, until the link is back; Back opens a window, and then finds it', async () => {
  const { desk, tmux, far, farTmux, api, hosts } = await linked();
  await api.request();
  await desk.expectPages(1);
  const restore = await cutOff(desk, far);
  await desk.expectList({ host: 'build', state: 'waiting', requests: 0, lost: true });
  await Promise.all([desk.expectPages(0), far.expectPages(1), tmux.expectFormat('#{@beckon_status}', '')]);
  restore();
  await Promise.all([desk.expectPages(1), far.expectPages(0)]);

  const terminal = await tmux.attach();
  expect((await desk.beckon('next', { env: tmux.first.env })).stderr).toBe('');
  await tmux.expectFormat('#{window_name}', 'build');
  await expect.poll(() => farTmux.run('list-clients', '-F', '#{pane_id}')).toBe(api.pane.id);
  await desk.expectPages(0);
  const [attached, title] = [await terminal.showing(), await tmux.show('#{pane_title}')];
  await Promise.all([tmux.run('select-window', '-t', '%0'), farTmux.run('select-window', '-t', '%0')]);
  await desk.beckon('back', api.id, { env: tmux.first.env });
  expect([await terminal.showing(), await farTmux.show('#{pane_id}')]).toEqual([attached, api.pane.id]);
  await tmux.expectFormat('#{pane_title} #{session_windows}', `${title} 2`);

  desk.configure({ hosts: { ...hosts, again: hosts.build, self: routeTo(desk) } });
  await expectHosts(desk, { build: 'linked', again: /the same host as build/, self: /this machine/ });
  for (const name of ['again', 'self', 'build']) await desk.beckon('hosts', 'remove', name);
  await desk.expectList();
  await expect.poll(() => listLinks(desk)).toEqual([]);
});

test('bad hosts each give their cause, and harm nothing else', async () => {
  const hello = (version) => `echo Welcome; echo '{"beckon":${version},"id":"'$$'"}'`;
  const scripts = {
    newer: `${hello(PROTOCOL + 1)}; exec cat`,
    junk: `${hello(PROTOCOL)}; printf '\\033]2;x\\007\\n'; exec cat`,
    flood: `${hello(PROTOCOL)}; exec yes '{"type":"pong","at":1}'`,
    endless: `${hello(PROTOCOL)}; exec cat /dev/zero`,
    escapes: "printf '\\033[2Jboom' >&2; exit 1",
  };
  const hosts = Object.entries(scripts).map(([name, script]) => [name, { command: ['sh', '-c', script] }]);
  const desk = await sandbox({ settings: { hosts: Object.fromEntries(hosts) } }).start();
  await desk.session('api').send('SessionStart');
  await expectHosts(desk, {
    newer: new RegExp(`speaks version ${PROTOCOL + 1}`),
    junk: /no part/,
    flood: /a flood/,
    endless: /too much/,
    escapes: /boom/,
  });
  await desk.expectList({ project: 'api' });
  const [newer, , , , escapes] = JSON.parse((await desk.beckon('hosts', '--json')).stdout);
  expect(newer).toEqual({ name: 'newer', state: 'lost', reason: expect.stringContaining('beckon on this machine') });
  expect(escapes.reason).toContain('<ESC>[2Jboom');
  expect(desk.listProcesses().filter((line) => / (?:cat|yes)\b/.test(line))).toEqual([]);
});

test('beckon link refuses to run beneath an agent, by its environment or by its ancestors', async () => {
  const box = await sandbox({ settings: CONSENT }).start();
  const input = box.session('api').payload('SessionStart');
  const results = await Promise.all([
    box.beckon('link', { env: { CLAUDECODE: '1' } }),
    box.spawn('/bin/sh', ['-c', 'CLAUDE_PID=$$ beckon hook; beckon link; exit'], { input }),
  ]);
  for (const result of results)
    expect(result).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining('beneath an agent') });
});
