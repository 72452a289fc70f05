import { expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.mjs';
import { sleep } from '../support/wait.mjs';
import { createGate } from './claude.mjs';
import { withClaude } from './fixtures.mjs';
import { LATEST } from './install-clients.mjs';

test.each([
  [LATEST, 'API error'],
  ['2.1.100', 'rate limit'],
])('on %s, a row says that Claude is retrying, until an attempt works', async (version, reason) => {
  const { box, api, tmux, claude } = await withClaude({ version });
  const dashboard = await tmux.dashboard();
  api.overrides.say = () => ({ status: 429, headers: { 'retry-after': '2' } });
  await claude.prompt('do:say');
  await dashboard.waitFor(`Retrying: ${reason}`, 30_000);
  api.overrides.say = undefined;
  await dashboard.waitFor('Done', 60_000);
  expect(box.posts).toEqual([]);
});

test('a usage limit gives its reset time and one page, and a restart keeps how each turn ended', async () => {
  const box = sandbox();
  const { api, tmux, claude } = await withClaude({ box, isSubscriber: true });
  const resetsAt = new Date(Math.ceil(Date.now() / 3_600_000 + 1) * 3_600_000);
  const limited = `Rate limited until ${resetsAt.toTimeString().slice(0, 5)}`;
  const dashboard = await tmux.dashboard();
  await claude.prompt('do:say');
  await box.expectList({ state: 'done' });
  await claude.prompt('do:hang');
  await dashboard.waitFor('Thinking · 1 s');
  await claude.press('Escape');
  await dashboard.waitFor('Interrupted');
  await box.beckon('restart');
  await (await tmux.dashboard()).waitFor('Interrupted');

  await claude.press('C-u');
  const limit = { status: 'rejected', reset: String(resetsAt / 1000), 'representative-claim': 'five_hour' };
  const headers = Object.entries(limit).map(([name, value]) => [`anthropic-ratelimit-unified-${name}`, value]);
  api.overrides.say = () => ({ status: 429, headers: Object.fromEntries(headers) });
  await claude.prompt('do:say');
  await (await tmux.dashboard()).waitFor(limited);
  await sleep(1000);
  expect(box.posts).toMatchObject([{ title: 'Claude stopped', body: expect.stringContaining('rate limit') }]);

  await box.beckon('restart');
  const screen = await (await tmux.dashboard()).waitFor(limited);
  expect(screen).toContain('claude-');
  expect(screen).not.toContain('synthetic');
});

test('a row says Compacting until that ends or is cancelled, whoever began it', async () => {
  const { api, tmux, claude } = await withClaude({ flags: '--allowedTools Bash' });
  const dashboard = await tmux.dashboard();
  const summary = createGate();
  api.overrides.summary = () => summary.opened;
  await claude.prompt('do:say');
  await dashboard.waitFor('Done');
  await claude.prompt('/compact');
  await dashboard.waitFor('Compacting');
  await claude.waitFor(/Compacting/);
  await claude.press('Escape');
  await dashboard.waitFor('Done');

  await claude.press('C-u');
  const reply = createGate();
  const replies = [{ inputTokens: 990_000 }, reply.opened];
  api.overrides.bash = () => replies.shift();
  api.overrides.none = () => reply.opened;
  await claude.prompt('do:bash true');
  await dashboard.waitFor('Compacting');
  summary.open();
  await dashboard.waitFor('Thinking');
  reply.open();
  await dashboard.waitFor('Done');
});
