import { expect, test } from 'vitest';
import { bash } from '../support/fake-session.mjs';
import { openPopup, workplace } from '../support/fixtures.mjs';
import { sleep } from '../support/wait.mjs';

const ALLOW = { behavior: 'allow' };

/** Longer than an answer takes to settle. Then a deliberate Deny proves that the keys were read, and none answered. */
async function expectUnanswered(dashboard, request) {
  await sleep(500);
  await dashboard.answer('n');
  expect(await request.decision()).toMatchObject({ behavior: 'deny' });
}

test('y allows and n denies, in the order of arrival, and every dashboard shows it', async () => {
  const { box, tmux, api } = await workplace();
  const other = await tmux.dashboard();
  const dashboard = await tmux.dashboard();
  const web = box.session('web', { pane: await tmux.window() });
  const [first, second] = [await api.request('make one'), await web.request('make two')];
  await dashboard.waitFor(/api · Bash +1 of 2[\s\S]*make one/);
  expect(await other.waitFor('2 waiting')).not.toContain('make one');
  await dashboard.answer('y');
  expect(await first.decision()).toEqual(ALLOW);
  await dashboard.waitFor(/web · Bash +1 of 1/);
  await dashboard.answer('n');
  expect(await second.decision()).toEqual({ behavior: 'deny', message: 'The user denied this request.' });
  await other.waitFor('2 working');
});

test('y allows in a popup', async () => {
  const { tmux, api } = await workplace();
  const terminal = await tmux.attach();
  const request = await api.request();
  await openPopup(terminal);
  await terminal.answer('y');
  expect(await request.decision()).toEqual(ALLOW);
});

test('y allows in a plain terminal, which leaves the glance when it loses the focus', async () => {
  const { box, api } = await workplace();
  const outer = await box.tmux('terminal', { command: 'exec env -u TMUX -u TMUX_PANE beckon' });
  const request = await api.request('make all');
  await outer.first.waitFor('make all');
  await outer.first.focus(false);
  await outer.first.waitForNo('make all');
  await outer.first.focus(true);
  await outer.first.answer('y');
  expect(await request.decision()).toEqual(ALLOW);
});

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

test('A4: two subagents that ask at once are each answered through their own hook', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const [first, second] = [await api.request('make', { agent_id: 'a' }), await api.request('make', { agent_id: 'b' })];
  await api.send('Stop');
  await dashboard.waitFor(/Subagent +1 of 2/);
  await dashboard.answer('n');
  expect(await first.decision()).toMatchObject({ behavior: 'deny' });
  await dashboard.waitFor('1 of 1');
  await dashboard.answer('y');
  expect(await second.decision()).toEqual(ALLOW);
});

test('A5: a subagent’s request is released when the user goes to its pane', async () => {
  const { box, tmux, api } = await workplace();
  const terminal = await tmux.attach();
  const request = await api.request('make', { agent_id: 'a' });
  await box.expectPages(1);
  expect(request.isWaiting()).toBe(true);
  await terminal.press('C-b', 'n');
  expect(await request.decision()).toBeUndefined();
  await box.expectList({ state: 'waiting', requests: 0 });
});

test('A6: a question or a plan is released at once, and offers no Allow', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  for (const [tool_name, status] of [
    ['AskUserQuestion', 'Has a question'],
    ['ExitPlanMode', 'Has a plan to approve'],
  ]) {
    expect(await (await api.request({ tool_name, tool_input: {} })).decision()).toBeUndefined();
    await dashboard.waitFor(status);
    await dashboard.press('Tab');
    expect(await dashboard.waitFor('No request is waiting')).not.toContain('Allow');
    await api.send('Interrupt');
  }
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

test('A8: hidden characters are markers in the glance, and are raw nowhere', async () => {
  const { box, tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const sly = 'a\x1b[8mb\rc\u202ed';
  await api.request(
    { tool_name: 'Write', tool_input: { file_path: `/${sly}`, content: `ls ${sly}` } },
    { session_title: sly },
  );
  await dashboard.waitFor('ls a<ESC>[8mb<CR>c<U+202E>d');
  await dashboard.press('Tab');
  await dashboard.waitFor('Wants to write a<ESC>[8mb<CR>c');
  expect(await box.expectPages(1)).toMatchObject([{ body: 'Wants to write a<ESC>[8mb<CR>c<U+202E>d (Write)' }]);
  const printed = [
    await tmux.run('show-options', '-g'),
    (await box.beckon('list')).stdout,
    (await box.beckon('list', '--json')).stdout,
  ];
  for (const raw of '\x1b\r\u202e') expect(printed.join()).not.toContain(raw);
});

test.each(['SIGKILL', 'SIGTERM'])('A9: a request whose service gets %s has no decision', async (name) => {
  const { box, api } = await workplace();
  const request = await api.request();
  process.kill(box.servicePid, name);
  expect(await request.decision()).toBeUndefined();
});

test('A10: y typed at the shell answers nothing while the dashboard is stopped, in the background, or killed', async () => {
  const { box, tmux, api } = await workplace();
  const request = await api.request();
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

test('a request that is answered in Claude’s own dialog leaves the glance, which says so', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const request = await api.request('make');
  await dashboard.waitFor('Allow');
  await api.send('PostToolUse', bash('make'));
  expect(await request.decision()).toBeUndefined();
  await dashboard.waitFor('That request has gone');
});

test('m denies with a reason', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const request = await api.request();
  await dashboard.answer('m');
  await dashboard.waitFor('Reason:');
  await dashboard.type('any "other" way, qué?');
  await dashboard.waitArmed('n');
  await dashboard.press('Enter');
  expect(await request.decision()).toEqual({ behavior: 'deny', message: 'any "other" way, qué?' });
});

test('a shows the exact rule, and a guarded y saves it', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const rule = {
    type: 'addRules',
    rules: [{ toolName: 'Bash', ruleContent: 'npm test *' }],
    behavior: 'allow',
    destination: 'localSettings',
  };
  const request = await api.request('npm test', {
    permission_suggestions: [{ type: 'setMode', mode: 'acceptEdits' }, rule],
  });
  await dashboard.answer('a');
  await dashboard.waitFor(/settings\.local\.json\n.*Bash\(npm test \*\)/);
  await dashboard.answer('y');
  expect(await request.decision()).toEqual({ ...ALLOW, updatedPermissions: [rule] });
});

test('a double click on Allow answers one request, and never the one behind', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const [first, second] = [await api.request('make one'), await api.request('make two')];
  await dashboard.waitArmed();
  const click = ['send-keys', '-t', dashboard.id, '-l', '\x1b[<0;5;24M\x1b[<0;5;24m'];
  await tmux.run(...click, ';', 'run-shell', '-d', '0.4', ';', ...click);
  expect(await first.decision()).toEqual(ALLOW);
  await dashboard.waitFor('make two');
  await expectUnanswered(dashboard, second);
});
