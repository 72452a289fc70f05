import { expect, test } from 'vitest';
import { until } from '../support/wait.mjs';
import { withClaude } from './fixtures.mjs';

test('a job that runs every minute pages once, and its page stands until the user looks', {
  timeout: 360_000,
}, async () => {
  const { box, api, tmux, claude } = await withClaude();
  const job = 'do:say Shall I merge it?';
  api.scripts.schedule = [['CronCreate', { cron: '* * * * *', prompt: job, recurring: true }]];
  await claude.prompt('do:script schedule');
  const countRuns = () => api.prompts.filter((text) => text.includes(job)).length;
  const describe = () => `${countRuns()} runs, and ${JSON.stringify(box.pageEvents)}`;
  await until(() => countRuns() > 0 && box.pages.length === 1, describe, 150_000);
  const runs = countRuns();
  await until(() => countRuns() > runs, describe, 120_000);
  await box.expectList({ state: 'done', unread: true });
  expect(box.pageEvents).toMatchObject([{ action: 'post', title: 'Claude is waiting' }]);

  await tmux.attach();
  await tmux.run('select-window', '-t', claude.id);
  await box.expectPages(0);
});
