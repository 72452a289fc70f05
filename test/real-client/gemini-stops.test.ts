// The ways in which Gemini CLI stops that no single hook tells of. It takes many seconds to start, so one goes through
// them all.
import { beforeAll, expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.mjs';
import { confine } from '../support/pid-namespace.mjs';
import { installGemini, provideGemini, startGemini } from './gemini.mjs';

const STORY_MS = 600_000;
const PATIENCE_MS = 60_000;

beforeAll(installGemini, STORY_MS);

test('its row tells of each dialog, retry, compaction and failure, and again after a restart', {
  timeout: STORY_MS,
}, async () => {
  const box = sandbox();
  const mock = await provideGemini(box);
  // Where there are pid namespaces, this also shows that none of it depends on the pid that Gemini CLI sees.
  if (process.platform === 'linux') confine(box, 'gemini');
  await box.beckon('install', '--agent', 'gemini');
  const tmux = await box.tmux('default', { readsConfig: true, rows: 40 });
  const gemini = await startGemini(box, tmux, 'api');
  const dashboard = await tmux.dashboard();
  const expectStatus = (status) => dashboard.waitFor(new RegExp(`api.*${status}`), PATIENCE_MS);
  const expectPage = (title, body) =>
    expect.poll(() => box.pages, { timeout: PATIENCE_MS }).toMatchObject([{ title, body }]);

  await gemini.prompt('do:quota');
  await expectPage('Gemini needs you', 'Usage limit reached');
  await expectStatus('Waiting in its window');
  await box.beckon('restart');
  await box.expectList({ state: 'waiting', pane: gemini.id });
  await gemini.press('2');
  await expectStatus('Stopped: rate limit');
  await box.beckon('restart');
  await box.expectList({ state: 'failed', unread: true });
  await expectStatus('Stopped: rate limit');

  await gemini.prompt('do:loop');
  await expectPage('Gemini needs you', 'It may be in a loop');
  await gemini.press('1');
  await expectStatus('Interrupted');

  await gemini.prompt('do:busy');
  await expectStatus('Retrying: API error');
  mock.isMended = true;
  await expectStatus('Done');

  mock.holdsSummaries = true;
  await gemini.prompt('/compress');
  await expectStatus('Compacting');
  mock.holdsSummaries = false;
  await expectStatus('Done');

  await gemini.prompt('do:unsafe');
  await expectPage('Gemini stopped', 'reply blocked');

  await gemini.prompt('do:fill 600000');
  await expectStatus('Done');
  mock.holdsSummaries = true;
  await gemini.prompt('do:say It fits again.');
  await expectStatus('Compacting');
  mock.holdsSummaries = false;
  await expectStatus('Done');
  await box.beckon('restart');
  await box.expectList({ state: 'done' });
  await dashboard.waitFor('It fits again.');

  await tmux.run('kill-pane', '-t', gemini.id);
  await box.expectList();
  expect(box.log).toBe('');
});
