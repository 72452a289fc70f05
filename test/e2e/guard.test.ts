import { expect, test } from 'vitest';
import { workplace } from '../support/fixtures.mjs';
import { sleep } from '../support/wait.mjs';

const ALLOW = { behavior: 'allow' };

/** Longer than an answer takes to settle. Then a deliberate Deny proves that the keys were read, and none answered. */
async function expectUnanswered(dashboard, request) {
  await sleep(500);
  await dashboard.answer('n');
  expect(await request.decision()).toMatchObject({ behavior: 'deny' });
}

test('A1: a sentence typed as a request appears answers nothing, nor does its Enter', async () => {
  const { box, tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const request = await api.request();
  await dashboard.waitArmed();
  const keys = [...'yes any day now, quickly'].flatMap((key) => [
    'send-keys',
    '-l',
    '-t',
    dashboard.id,
    key,
    ';',
    'run-shell',
    '-d',
    '0.08',
    ';',
  ]);
  await tmux.run(...keys, 'send-keys', '-t', dashboard.id, 'Enter');
  await expectUnanswered(dashboard, request);
  expect(await tmux.show('#{pane_id}')).toBe(dashboard.id);
  expect(box.log).toBe('');
});

test('A2: y twice, 50 ms apart, never answers the second request', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const [first, second] = [await api.request('make one'), await api.request('make two')];
  await dashboard.waitArmed();
  await dashboard.press('y', ';', 'run-shell', '-d', '0.05', ';', 'send-keys', '-t', dashboard.id, 'y');
  await dashboard.waitFor('Cancelled');
  await expectUnanswered(dashboard, first);
  expect(second.isWaiting()).toBe(true);
});

test('A2: y held for five seconds never answers the second request', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  await api.request('make one');
  const second = await api.request('make two');
  await dashboard.waitArmed();
  const repeat = (delay) => [';', 'run-shell', '-d', delay, ';', 'send-keys', '-t', dashboard.id, 'y'];
  await dashboard.press('y', ...repeat(0.5), ...Array.from({ length: 110 }, () => repeat(0.04)).flat());
  await sleep(500);
  expect(second.isWaiting()).toBe(true);
  await dashboard.waitArmed();
});

test('a pasted y answers nothing', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const request = await api.request();
  await dashboard.waitArmed();
  await tmux.run('set-buffer', 'y', ';', 'paste-buffer', '-p', '-t', dashboard.id);
  await expectUnanswered(dashboard, request);
});

test('A7: Allow waits until every line of a command has been drawn, which a jump to the end is not', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const request = await api.request(`ls${'\n'.repeat(81)}rm -rf second-half`);
  await dashboard.waitFor(/↓ \d+ more lines/);
  await dashboard.waitArmed('n');
  await dashboard.press('G');
  await dashboard.waitFor('second-half');
  await dashboard.press('y');
  await dashboard.waitFor('Scroll through every line first');
  expect(await dashboard.isArmed()).toBe(false);
  await dashboard.press('NPage', 'NPage', 'NPage', 'NPage');
  await dashboard.answer('y');
  expect(await request.decision()).toEqual(ALLOW);
});

test('Allow stays dim in a pane too small to show the request', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  await dashboard.resize(40, 5);
  const request = await api.request();
  await dashboard.waitArmed('n');
  await dashboard.press('y');
  await dashboard.waitFor('Too small to allow');
  await expectUnanswered(dashboard, request);
});

test('A10: y typed at the shell answers nothing while the dashboard is stopped, in the background, or killed', async () => {
  const { box, tmux, api } = await workplace();
  const request = await api.request();
  await tmux.attach();
  const shell = await tmux.create('new-window', 'PS1="ready> " exec sh -i');
  for (const name of ['SIGSTOP', 'SIGKILL']) {
    await shell.enter(`sh -c 'echo $$ >pid; exec beckon'`);
    await shell.waitArmed();
    process.kill(-Number(box.read('pid')), name);
    await shell.waitFor('ready>');
    await shell.press('y');
    await sleep(1000);
    await shell.enter('\n stty sane; clear');
    if (name === 'SIGSTOP') process.kill(-Number(box.read('pid')), 'SIGKILL');
  }
  await shell.enter('beckon &');
  await sleep(1500);
  await shell.press('y');
  await shell.waitFor(/y$/m);
  await expectUnanswered(await tmux.dashboard(), request);
});

test('A10: "ye" typed while the service is busy answers nothing', async () => {
  const { box, tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const request = await api.request();
  await dashboard.waitArmed();
  const pid = box.servicePid;
  await dashboard.press(
    'y',
    ';',
    'run-shell',
    '-d',
    '0.06',
    ';',
    'run-shell',
    `kill -STOP ${pid}`,
    ';',
    'send-keys',
    '-t',
    dashboard.id,
    'e',
  );
  await sleep(500);
  process.kill(pid, 'SIGCONT');
  await expectUnanswered(dashboard, request);
});

test('an inactive or a synchronised pane answers nothing', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const request = await api.request();
  await dashboard.waitArmed();
  await tmux.run('set-option', '-w', '-t', dashboard.id, 'synchronize-panes', 'on');
  await dashboard.press('y');
  await dashboard.waitFor('A synchronised pane cannot answer');
  await tmux.run('set-option', '-w', '-t', dashboard.id, 'synchronize-panes', 'off');
  await tmux.create('split-window', '-t', dashboard.id, 'exec sleep 99');
  await dashboard.waitForNo('Allow');
  await dashboard.press('Tab');
  await dashboard.waitFor('Allow');
  await sleep(1500);
  await dashboard.press('y');
  await dashboard.waitFor('An inactive pane cannot answer');
  await tmux.run('select-pane', '-t', dashboard.id);
  await expectUnanswered(dashboard, request);
});

test('a double click on Allow answers one request, and never the one behind', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const [first, second] = [await api.request('make one'), await api.request('make two')];
  await dashboard.waitArmed();
  const click = ['send-keys', '-t', dashboard.id, '-l', '\x1b[<0;5;6M\x1b[<0;5;6m'];
  await tmux.run(...click, ';', 'run-shell', '-d', '0.4', ';', ...click);
  expect(await first.decision()).toEqual(ALLOW);
  await dashboard.waitFor('make two');
  await expectUnanswered(dashboard, second);
});
