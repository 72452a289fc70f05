import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.mjs';
import { until } from '../support/wait.mjs';
import { findCanary } from './canary.mjs';
import { DIALOG, provideClaude, startClaude } from './claude.mjs';
import { LATEST } from './install-clients.mjs';

async function withFollowUps(version) {
  const box = sandbox();
  const api = await provideClaude(box, version);
  const { stdout: installed } = await box.beckon('install', '--follow-ups');
  const tmux = await box.tmux('default', { readsConfig: true, rows: 40 });
  const claude = await startClaude(box, tmux);
  await box.expectList({ project: 'api', state: 'ready' });
  return { box, api, tmux, claude, installed };
}

async function openLine(dashboard) {
  await dashboard.waitFor('i reply');
  await dashboard.press('i');
  await dashboard.waitFor(' To api');
}

async function send(dashboard, text) {
  await openLine(dashboard);
  await dashboard.type(text);
  await dashboard.waitFor(text.slice(-20));
  await dashboard.press('Enter');
}

const waitForState = (dashboard, state, text) => dashboard.waitFor(new RegExp(`${state} .*\\n *> ${text}`));
const listPipes = (box) => box.listProcesses().filter((line) => line.includes('channel.sh'));

test.each([LATEST, '2.1.300'])('a prompt arrives as the user’s words, whatever Claude is at (%s)', async (version) => {
  const { box, api, tmux, claude, installed } = await withFollowUps(version);
  expect(installed).toMatch(/✓ plugin/);
  const dashboard = await tmux.dashboard();
  const expectArrival = async (text, shown = text) => {
    await waitForState(dashboard, 'Sent to', shown);
    await expect.poll(() => api.prompts.map((each) => each.trim())).toContain(text);
    await box.expectList({ state: 'done' });
  };

  const words = String.raw`do:say "naïve", 青 🍵 $HOME \n %s`;
  await send(dashboard, words);
  await expectArrival(words, 'do:say "na');

  await claude.type('half a draft');
  await claude.waitFor('half a draft');
  await send(dashboard, '!touch bang');
  await expectArrival('!touch bang');
  await claude.waitFor(/─\n❯\shalf a draft/);
  expect(box.read('code/api/bang')).toBeUndefined();
  await claude.press('C-u');

  await send(dashboard, '/clear');
  await dashboard.waitFor(/> \/clear\n *Not sent: .*leading \//);
  await dashboard.press('Escape');
  await dashboard.waitForNo('Not sent');

  await claude.prompt('do:bash touch yes; until [ -e go ]; do sleep 0.1; done');
  await claude.waitFor(DIALOG);
  await dashboard.waitFor('Allow');
  await dashboard.press('Tab');
  await send(dashboard, 'do:say at the dialog CANARY');
  await waitForState(dashboard, 'Queued for', 'do:say at the dialog');
  // The mod takes its orders in turn, so doctor's round trip shows that it has the prompt.
  expect((await box.beckon('doctor')).stdout).toMatch(/✓ next prompt +the plugin answers in the one session/);
  expect([await claude.screen(), box.read('code/api/yes')]).toEqual([expect.stringMatching(DIALOG), undefined]);
  expect(findCanary(box, 'CANARY')).toEqual([]);
  await claude.reply('1');
  await box.expectList({ state: 'working' });
  await send(dashboard, 'do:say while busy');
  await waitForState(dashboard, 'Queued for', 'do:say while busy');
  await box.beckon('doctor');
  await waitForState(dashboard, 'Queued for', 'do:say while busy');
  box.write('code/api/go', '');
  await expectArrival('do:say while busy');
  expect(api.prompts.join()).toMatch(/at the dialog CANARY.*while busy/s);

  await claude.prompt('/clear');
  await box.expectList({ state: 'ready' });
  await send(dashboard, 'do:say after clear');
  await expectArrival('do:say after clear');
  expect([findCanary(box, 'CANARY'), box.log]).toEqual([[], '']);
});

test('the channel comes back by itself, and Claude shows no error meanwhile', async () => {
  const { box, api, tmux, claude } = await withFollowUps();
  const endings = {
    async stopped() {
      await box.beckon('off');
      await claude.prompt('do:say with no service');
      await claude.waitFor(/● with no service/);
      // One shell sleeps, and no other is started to look for the service.
      const [sleeper] = await until(() => listPipes(box).length === 1 && listPipes(box));
      await claude.prompt('do:say still none');
      await claude.waitFor(/● still none/);
      expect(listPipes(box)).toEqual([sleeper]);
      await box.beckon('on');
    },
    killed: () => box.killService().then(() => box.start()),
    restarted: () => box.beckon('restart'),
    reloaded: () => claude.prompt('/reload-plugins').then(() => claude.waitFor('Reloaded')),
  };
  for (const [name, end] of Object.entries(endings)) {
    await end();
    const dashboard = await tmux.dashboard();
    await send(dashboard, `do:say ${name}`);
    await dashboard.waitFor('Sent to');
    await expect.poll(() => api.prompts.filter((text) => text.includes(name))).toHaveLength(1);
    await tmux.run('kill-pane', '-t', dashboard.id);
  }
  expect(await claude.screen('-S', '-')).not.toMatch(/error|fail|channel/i);

  await box.beckon('uninstall');
  await claude.prompt('do:say after uninstall');
  expect(await claude.waitFor(/● after uninstall/)).not.toMatch(/error|fail|channel/i);
  await until(() => listPipes(box).length === 0);
  expect(readdirSync(box.path('.claude'))).not.toEqual(
    expect.arrayContaining([expect.stringMatching(/skills|settings/)]),
  );
});

test('a queued prompt reaches no other conversation, and is never called sent if its session dies', async () => {
  const { box, api, tmux, claude } = await withFollowUps();
  const dashboard = await tmux.dashboard();
  const queue = async (text) => {
    await claude.prompt('do:hang');
    await box.expectList({ state: 'working' });
    await send(dashboard, text);
    await waitForState(dashboard, 'Queued for', text);
    await box.beckon('doctor');
  };

  await queue('do:say for the old one');
  await claude.prompt('/clear');
  await claude.waitFor('Queued');
  await claude.press('Escape');
  await box.expectList({ state: 'ready' });
  await dashboard.waitFor(/> do:say for the old one\n *Not sent/);
  await dashboard.press('Escape');
  await dashboard.waitForNo('Not sent');

  await queue('do:say too late');
  process.kill(claude.pid, 'SIGKILL');
  await dashboard.waitFor(/> do:say too late\n *Not sent: That session has ended/);
  await until(() => listPipes(box).length === 0);
  expect(api.prompts.join()).not.toMatch(/old one|too late/);
});

test('from another window, it takes the popup’s key, i, the text and Enter', async () => {
  const { box, api, tmux, claude } = await withFollowUps();
  const terminal = await tmux.attach();
  await claude.prompt('do:say Shall I go on?');
  await box.expectList({ state: 'done' });
  await terminal.press('C-b', 'b');
  await send(terminal, 'do:say carry on');
  await terminal.waitFor('Sent to');
  await expect.poll(() => api.prompts.join()).toContain('do:say carry on');
});

test('a client too old for mods gets no plugin and no i, and install and doctor say why', async () => {
  const { box, tmux, installed } = await withFollowUps('2.1.100');
  for (const output of [installed, (await box.beckon('doctor')).stdout]) expect(output).toMatch(/2\.1\.100 is too old/);
  expect(readdirSync(box.path('.claude'))).not.toContain('skills');
  const dashboard = await tmux.dashboard();
  await dashboard.press('i');
  expect(await dashboard.waitFor('takes no prompt')).not.toContain('i reply');
});
