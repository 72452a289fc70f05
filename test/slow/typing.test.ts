// Keys and clicks that were not meant as an answer.
import { expect, test } from 'vitest';
import { ALLOW, expectUnanswered, PLACES, slowly } from '../support/answering.mjs';
import { workplace } from '../support/fixtures.mjs';
import { sleep } from '../support/wait.mjs';

test('y held for five seconds never answers the second request', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  await api.request('make one');
  const second = await api.request('make two');
  await dashboard.waitArmed();
  await dashboard.play('y', 0.5, ...slowly('y'.repeat(110), 0.04));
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

test('y typed at the shell answers nothing while the dashboard is stopped, in the background, or killed', async () => {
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

test('"ye" typed while the service is busy answers nothing', async () => {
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

test('a double click on Allow answers one request, and never the one behind', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const [first, second] = [await api.request('make one'), await api.request('make two')];
  await dashboard.waitArmed();
  const click = await dashboard.findClick('Allow');
  await dashboard.play(click, 0.4, click);
  expect(await first.decision()).toEqual(ALLOW);
  await dashboard.waitFor('make two');
  await expectUnanswered(dashboard, second);
});

// Opening a popup counts as working the dashboard, which shortens the wait after a key.
test.each([
  ['know that you can', 'pane', 0.4],
  ['any day now', 'plain terminal', 0.4],
  ['you may not', 'popup', 0.12],
])('%j typed into an armed %s, %f s a key, answers nothing', async (sentence, place, seconds) => {
  const { tmux, api } = await workplace();
  const request = await api.request();
  const terminal = await PLACES[place](tmux);
  await terminal.waitArmed();
  await terminal.play(...slowly(sentence, seconds));
  await expectUnanswered(terminal, request);
});
