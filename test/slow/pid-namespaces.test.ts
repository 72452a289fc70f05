// What the service makes of senders in a sandbox with pids of its own. The real agents are in test/real-client.
import { describe, expect, test } from 'vitest';
import { bash } from '../support/fake-session.mjs';
import { sandbox } from '../support/fixtures.mjs';
import { BWRAP } from '../support/pid-namespace.mjs';
import { signal, until } from '../support/wait.mjs';

/** A shell stands for Claude Code. It asks once, writes down the reply, and stays. */
function askInSandbox(box, tmux, project, { command = `make ${project}`, wrapper = BWRAP } = {}) {
  box.write(`${project}.json`, box.session(project).payload('PermissionRequest', bash(command)));
  const script = `CLAUDE_PID=$$ beckon hook <${project}.json >${project}.reply; exec sleep 600`;
  return tmux.window(`exec ${wrapper} sh -c '${script}'`, '-c', box.home);
}

describe.skipIf(process.platform !== 'linux')('in pid namespaces, which only Linux has', () => {
  test('two hooks with one pid that write at once are both heard, and an answer reaches only its own', async () => {
    const box = await sandbox().start();
    const tmux = await box.tmux();
    // Neither message fits the FIFO, so both are under way when the service goes on.
    const command = `make ${'x'.repeat(200_000)}`;
    signal(box.servicePid, 'SIGSTOP');
    await Promise.all(['api', 'web'].map((project) => askInSandbox(box, tmux, project, { command })));
    signal(box.servicePid, 'SIGCONT');
    await box.expectList({ requests: 1 }, { requests: 1 });

    const dashboard = await tmux.dashboard();
    await dashboard.waitFor('make x');
    await dashboard.answer('n');
    const listReplies = () => ['api', 'web'].map((project) => box.read(`${project}.reply`)).sort();
    await expect.poll(listReplies).toEqual(['', expect.stringContaining('"deny"')]);
    await box.expectList({ requests: 1 }, { requests: 0 });
    expect(box.log).toBe('');
  });

  test.each([
    ['its own /proc', BWRAP],
    ['the /proc of the machine', BWRAP.replace(' --proc /proc', '')],
    ['no terminal', `${BWRAP} --new-session`],
    ['none of tmux’s variables', `${BWRAP} --unsetenv TMUX --unsetenv TMUX_PANE`],
  ])('a session with %s pages from its pane, and its request and row end with their processes', async (_, wrapper) => {
    const box = await sandbox().start();
    const pane = await askInSandbox(box, await box.tmux(), 'api', { wrapper });
    await box.expectList({ requests: 1, pane: pane.id });
    await box.expectPages(1);

    const kill = (pattern) => {
      for (const line of box.listProcesses()) if (pattern.test(line)) signal(Number.parseInt(line, 10), 'SIGKILL');
    };
    kill(/^\d+ \S*sh \S*beckon hook$/);
    await box.expectList({ requests: 0 });
    await until(() => box.listProcesses().some((line) => /^\d+ sleep 600$/.test(line)));
    kill(/^\d+ sleep 600$/);
    await box.expectList();
  });

  test.each(['stop', 'restart'])('beckon %s is refused, since the service’s pid means another process', async (how) => {
    const box = await sandbox().start();
    const { servicePid } = box;
    expect(await box.spawn('/bin/sh', ['-c', `${BWRAP} beckon ${how}`])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('another pid namespace'),
    });
    expect(box.servicePid).toBe(servicePid);
  });

  test('beckon link is refused, since nothing tells what it runs beneath', async () => {
    const box = await sandbox().start();
    const input = box.session('api').payload('SessionStart');
    const script = `CLAUDE_PID=$$ beckon hook; ${BWRAP} beckon link; exit`;
    expect(await box.spawn('/bin/sh', ['-c', script], { input })).toMatchObject({
      exitCode: 1,
      stdout: '',
      stderr: expect.stringContaining('pids of its own'),
    });
  });
});

test('outside a sandbox, a hook starts no program to learn its namespace', async () => {
  const box = await sandbox().start();
  const listCalls = box.spyOn('readlink');
  await box.session('api').send('SessionStart');
  await box.expectList({ project: 'api' });
  expect(listCalls()).toEqual([]);
});
