import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { sandbox } from '../support/fixtures.mjs';
import { CONSENT, linked } from '../support/linked.mjs';
import { sleep, until } from '../support/wait.mjs';

const TOKEN = 'tk_testtokentesttokentesttoken00';
const PASSWORD_HASH = '$2a$10$YLiO8U21sX1uhZamTLJXHuxgVC0Z/GKISibrKCLohPgtG7yIxSk4C';

/** A port that accepts connections and says nothing. */
async function listen() {
  const server = createServer((socket) => socket.on('error', () => {}).resume());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { server, address: `127.0.0.1:${server.address().port}` };
}

async function startNtfy(box) {
  const { server, address } = await listen();
  await once(server.close(), 'close');
  const access = {
    'auth-file': box.path('auth.db'),
    'auth-default-access': 'deny-all',
    'visitor-request-limit-burst': 9999,
  };
  const users = { 'auth-users': [`me:${PASSWORD_HASH}:admin`], 'auth-tokens': [`me:${TOKEN}`] };
  box.spawn(which.sync('ntfy'), [
    'serve',
    '--config',
    box.write('server.yml', JSON.stringify({ 'listen-http': address, ...access, ...users })),
  ]);
  const poll = async () => {
    const response = await fetch(`http://${address}/desk/json?poll=1`, {
      headers: { Authorization: `Bearer ${TOKEN}` },
    });
    return (await response.text()).split('\n').filter(Boolean).map(JSON.parse);
  };
  await until(() => poll().catch(() => false));
  return { url: `http://${address}`, poll };
}

async function waitingSession(box, ntfy) {
  box.configure({ ntfy: { topic: 'desk', token: TOKEN, afterSeconds: 1, ...ntfy } });
  await box.start();
  const tmux = await box.tmux();
  const api = box.session('api 文', { pane: await tmux.window() });
  await api.request('git push secret-remote');
  return { tmux, api };
}

test('the phone is paged, updated and cleared, and the token is in no log or process list', async () => {
  const box = sandbox();
  const { url, poll } = await startNtfy(box);
  const { api } = await waitingSession(box, { url });
  await expect.poll(poll).toMatchObject([{ title: 'Claude needs you', message: 'api 文: Wants to run: git push' }]);
  await api.request('make');
  await sleep(1100);
  await api.send('PostToolUse', { tool_name: 'Bash', tool_input: { command: 'git push secret-remote' } });
  await expect.poll(async () => (await poll()).at(-1).message).toBe('api 文: Wants to run: make');
  await api.send('Interrupt');
  await expect.poll(async () => (await poll()).at(-1).event).toBe('message_clear');
  expect((await poll()).map(({ event }) => event)).toEqual(['message', 'message', 'message_clear']);
  expect(new Set((await poll()).map((event) => event.sequence_id)).size).toBe(1);
  const { stdout: report } = await box.beckon('doctor');
  expect(report).toMatch(/✓ ntfy/);
  expect(box.log + report + (await box.spawn('ps', ['axeww'])).stdout).not.toContain(TOKEN);
});

test('it is cleared when the user is back', async () => {
  const box = sandbox();
  const { url, poll } = await startNtfy(box);
  const { tmux } = await waitingSession(box, { url, afterSeconds: 5 });
  await expect.poll(poll).toHaveLength(1);
  await tmux.attach();
  await expect.poll(async () => (await poll())[1]?.event).toBe('message_clear');
});

test.each([
  [
    'refuses the token',
    async (box) => ({ url: (await startNtfy(box)).url, token: `${TOKEN.slice(0, -1)}1` }),
    'HTTP 401',
  ],
  ['is slow', async () => ({ url: `http://${(await listen()).address}` }), 'did not answer within 5 s'],
  [
    'is down',
    async () => {
      const { server, address } = await listen();
      server.close();
      return { url: `http://${address}` };
    },
    'cannot be reached',
  ],
])('a server that %s costs a log line and a finding, and the desktop page still comes', async (_, arrange, cause) => {
  const box = sandbox();
  await waitingSession(box, await arrange(box));
  await box.expectPages(1);
  await expect.poll(() => box.log).toContain(cause);
  expect(box.log.trim().split('\n')).toHaveLength(1);
  expect((await box.beckon('doctor')).stdout).toMatch(new RegExp(`✗ ntfy.*${cause}`));
  expect(box.log).not.toContain('tk_');
});

test('a far session pages the phone when it would on its own host: outside tmux by its settings, and not while quiet', async () => {
  const { url, poll } = await startNtfy(sandbox());
  const ntfy = { url, topic: 'desk', token: TOKEN, afterSeconds: 0 };
  const { desk, far, api } = await linked({ deskSettings: { ntfy } });
  const listPosts = async () => (await poll()).flatMap(({ message }) => message ?? []);
  const expectPosts = (...messages) => expect.poll(listPosts).toEqual(messages.map((text) => `build · ${text}`));
  const countCleared = async () => (await poll()).filter(({ event }) => event === 'message_clear').length;

  await far.session('web').request('make');
  await api.request('git push');
  await expectPosts('api: Wants to run: git push');

  far.configure({ ...CONSENT, pages: { outsideTmux: true } });
  await expectPosts('api: Wants to run: git push', 'web: Wants to run: make');

  await far.beckon('quiet');
  await expect.poll(countCleared).toBe(2);
  expect(await desk.list()).toMatchObject([{ state: 'waiting' }, { state: 'waiting' }]);
});
