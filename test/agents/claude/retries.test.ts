import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { followHoldUps } from '../../../src/agents/claude/transcript/hold-ups.ts';
import { SECOND } from '../../../src/text/duration.ts';
import { toSessionRef } from '../../../src/tracking/session-ref.ts';
import { Model } from '../../support/model.mjs';

const clock = vi.hoisted(() => ({ now: () => 0 }));
vi.mock('../../../src/system/clock.ts', () => ({ now: () => clock.now(), fromSystemTime: (time) => time }));

const folder = mkdtempSync(join(tmpdir(), 'beckon-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** A working session. `request` writes one to its transcript, and `wait` lets time pass as the service's upkeep does. */
function start({ mayRead = true } = {}) {
  const model = new Model();
  clock.now = () => model.now;
  const path = join(folder, 'transcript.jsonl');
  writeFileSync(path, '');
  const listSessions = () => model.rows.map(({ session }) => toSessionRef(model.state, session));
  const holdUps = followHoldUps({
    listSessions,
    findSession: () => listSessions()[0],
    mayReadTranscripts: () => mayRead,
    report: model.store.dispatch,
  });
  holdUps.noteEvent(model.hook('UserPromptSubmit', { prompt: 'go' }), path);

  function request(requestDigest = 'same') {
    const timestamp = new Date(model.now).toISOString();
    const row = { type: 'api-request', querySource: 'repl_main_thread', requestDigest, timestamp };
    writeFileSync(path, `${JSON.stringify(row)}\n`, { flag: 'a' });
  }

  async function wait(seconds) {
    for (let passed = 0; passed < seconds; passed += 5) {
      model.wait(5 * SECOND);
      await holdUps.check();
    }
  }

  async function attempt(times, pauseSeconds) {
    for (let count = 0; count < times; count++) {
      request();
      await wait(pauseSeconds);
    }
  }

  return { model, request, wait, attempt };
}

test('minutes of retries page once, and the page goes when an attempt has worked', async () => {
  const { model, wait, attempt } = start();
  await attempt(2, 55);
  expect([model.summary, model.pages]).toEqual(['working: Retrying: API error', []]);
  await attempt(2, 55);
  const [page] = model.pages;
  expect(page).toMatchObject({ title: 'Claude is held up', body: 'API error' });
  await attempt(5, 55);
  expect(model.pages).toMatchObject([{ cause: page.cause }]);
  await wait(30);
  expect([model.summary, model.pages]).toEqual(['working: Thinking', []]);
});

test('a long reply after one retry does not page', async () => {
  const { model, request, wait } = start();
  request();
  await wait(170);
  request();
  for (let count = 0; count < 40; count++) {
    await wait(5);
    expect(model.pages).toEqual([]);
  }
  expect(model.summary).toBe('working: Thinking');
});

test('two different requests are no retry', async () => {
  const { model, request, wait } = start();
  request('first');
  request('second');
  await wait(5);
  expect(model.summary).toBe('working: Thinking');
});

test('where transcripts may not be read, the row tells only of the silence', async () => {
  const { model, attempt } = start({ mayRead: false });
  await attempt(4, 55);
  expect(model.summary).toBe('working: No news');
});
