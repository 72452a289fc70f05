// The terminal's own notifications, as bytes on a real pty.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { oscBackend } from '../../src/pager/backends/osc.ts';
import { sandbox } from '../support/fixtures.mjs';
import { until } from '../support/wait.mjs';

const PAGE = { key: '@1', title: 'Claude is done', subtitle: 'api', body: 'All pass.', hasSound: true };

/** A pane's pty stands for a client's terminal. */
async function terminalNamed(name) {
  const box = sandbox();
  const tmux = await box.tmux('default', { command: 'exec sleep 3600' });
  const { tty, pid } = tmux.first;
  await tmux.run('pipe-pane', `cat >'${box.path('written')}'`);
  const client = { tty, pid, terminal: name };
  const waitFor = (text) => until(() => box.read('written')?.includes(text) && box.read('written'));
  return { tmux, client, waitFor, surroundings: { client, terminal: client } };
}

test.each(['日本語の返事です。', 'Длинный ответ. ', '👩‍👩‍👧'])(
  'a long page in %s fits Ghostty’s 255 bytes',
  async (words) => {
    const { surroundings, waitFor } = await terminalNamed('xterm-ghostty ghostty 1.3.1');
    await oscBackend.post({ ...PAGE, subtitle: words.repeat(9), body: `Start ${words.repeat(20)}` }, surroundings);
    const text = (await waitFor('\x1b\\')).slice('\x1b]9;'.length, -2);
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(255);
    expect(text).toContain(`Start ${words}`);
    expect(text).toMatch(/(?<!\u200d|\ufffd)…$/u);
  },
);

test('a page for a terminal whose queue is full is written whole once there is room', async () => {
  const { tmux, client, surroundings, waitFor } = await terminalNamed('xterm-kitty');
  const fd = fs.openSync(client.tty, fs.constants.O_WRONLY | fs.constants.O_NOCTTY | fs.constants.O_NONBLOCK);
  const fill = () => {
    for (;;) fs.writeSync(fd, 'x');
  };
  process.kill(tmux.pid, 'SIGSTOP');
  const body = 'y'.repeat(1200);
  let posting: Promise<unknown>;
  try {
    for (let round = 0; round < 5; round++) {
      expect(fill).toThrow('EAGAIN');
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    posting = oscBackend.post({ ...PAGE, body }, surroundings);
    await Promise.race([posting, new Promise((resolve) => setTimeout(resolve, 500))]);
  } finally {
    process.kill(tmux.pid, 'SIGCONT');
    fs.closeSync(fd);
  }
  await posting;
  expect(await waitFor(`${btoa(`api\n${body}`)}\x1b\\`)).toContain(btoa('Claude is done'));
});

test('nothing is written to a terminal that has only inherited the name of a client’s', async () => {
  const { tmux, client, surroundings, waitFor } = await terminalNamed('xterm-kitty');
  const stranger = { ...client, pid: (await tmux.window()).pid };
  await expect(oscBackend.post(PAGE, { client: stranger, terminal: stranger })).rejects.toThrow('detached');
  for (const handle of [`${client.tty} ${stranger.pid}`, client.tty])
    await oscBackend.remove({ key: '@1', handle }, {});
  await oscBackend.post({ ...PAGE, key: '@2' }, surroundings);
  expect(await waitFor('beckon-_2')).not.toContain('beckon-_1');
});

test('a handle that names no process, as those of 0.1.0, writes nothing and does not hinder the next page', async () => {
  const { client, surroundings, waitFor } = await terminalNamed('xterm-kitty');
  await oscBackend.remove({ key: '@1', handle: client.tty }, surroundings);
  await oscBackend.post(PAGE, surroundings, client.tty);
  expect(await waitFor('p=body')).not.toContain('p=close');
});

test('a client in control mode gets no escape sequence', async () => {
  const { client } = await terminalNamed('xterm-256color iTerm2 3.5');
  await expect(oscBackend.post(PAGE, { client: { ...client, isControl: true } })).rejects.toThrow('control mode');
});
