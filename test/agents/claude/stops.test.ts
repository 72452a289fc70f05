import { describe, expect, test, vi } from 'vitest';
import { MINUTE, SECOND } from '../../../src/text/duration.ts';
import { bash } from '../../support/fake-session.mjs';
import { Model } from '../../support/model.mjs';

vi.mock('../../../src/system/signal.ts', () => ({ isAlive: () => true }));
vi.mock('../../../src/system/clock.ts', () => ({ fromSystemTime: (time) => time }));

const WAITING = 'waiting: Waiting in its window';
const DONE = 'done: Done just now';
const tasks = (...types) => ({ background_tasks: types.map((type) => ({ id: type, type, status: 'running' })) });

function working() {
  const model = new Model();
  model.hook('UserPromptSubmit', { prompt: 'go' });
  model.register({ status: 'busy' });
  model.wait(5 * SECOND);
  return model;
}

function finished() {
  const model = working();
  model.hook('Stop');
  model.register({ status: 'idle' });
  model.wait(6 * SECOND);
  return model;
}

test.each(['permission prompt', 'input needed', 'sandbox request', 'goal proposal', 'worker request', 'a new kind'])(
  'a registry that waits for "%s" pages, whatever calls and turns end meanwhile',
  (waitingFor) => {
    const model = working();
    model.register({ status: 'waiting', waitingFor });
    model.wait(2 * SECOND);
    const [{ cause }] = model.pages;
    model.hook('PostToolUse', { ...bash('ls'), tool_use_id: 'other' });
    model.hook('Stop');
    model.wait(2 * MINUTE);
    expect(model.summary).toBe(WAITING);
    expect(model.pages).toMatchObject([{ cause, title: 'Claude needs you' }]);
    model.register({ status: 'idle' });
    expect(model.summary).toMatch(/^done/);
  },
);

test.each(['elicitation_url_dialog', 'quota_auto_resume_stale', 'quota_auto_resume_disabled'])(
  'the notice %s pages with Claude’s own words',
  (notification_type) => {
    const model = finished();
    model.hook('Notification', { notification_type, message: 'Press enter' });
    expect(model.pages).toMatchObject([{ title: 'Claude needs you', body: 'Press enter' }]);
  },
);

test('an offer of the sandbox that holds nothing up leaves a finished turn done', () => {
  const model = finished();
  model.hook('Notification', { notification_type: 'permission_prompt', message: 'A sandboxed command needs access' });
  expect(model.summary).toBe(DONE);
});

test('a parked session takes no wait from the list of jobs that it shows', () => {
  const model = finished();
  const idle = { status: 'idle', statusUpdatedAt: model.now - 6 * SECOND };
  model.register({ ...idle, parkedJobId: 'job' });
  model.hook('Notification', { notification_type: 'agent_needs_input' });
  model.register(idle);
  expect(model.summary).toBe(DONE);
});

test('a job pages while the viewer in sight has something else on screen', () => {
  const model = finished();
  model.register({ status: 'idle', parkedJobId: 'job' });
  model.watch(1);
  model.register({ n: 2, jobId: 'job', status: 'waiting', waitingFor: 'permission prompt', unwatched: true });
  model.wait(10 * SECOND);
  expect(model.pages).toMatchObject([{ title: 'Claude needs you' }]);
  model.register({ n: 2, jobId: 'job', status: 'waiting', waitingFor: 'permission prompt' });
  expect(model.pages).toEqual([]);
});

test('a compaction that was over before its hook came is not left on the row', () => {
  const model = finished();
  model.register({ status: 'busy' });
  model.wait(100);
  model.register({ status: 'idle' });
  model.wait(600);
  model.hook('PreCompact');
  model.wait(SECOND);
  expect(model.summary).toBe(DONE);
});

describe('background work', () => {
  test.each(['teammate', 'workflow'])('of a %s keeps the row working past the idle notice', (type) => {
    const model = working();
    model.hook('Stop', tasks(type));
    model.wait(MINUTE);
    model.hook('Notification', { notification_type: 'idle_prompt' });
    model.wait(5 * MINUTE);
    expect([model.summary, model.pages]).toEqual(['working: 1 background task', []]);
  });

  test('of an idle teammate does not make a short turn page at once', () => {
    const model = working();
    model.register({ status: 'idle' });
    model.wait(100);
    model.hook('Stop', tasks('teammate'));
    model.wait(5 * SECOND);
    expect([model.summary, model.pages]).toEqual([DONE, []]);
  });

  test('of a shell outlasts an idle team', () => {
    const model = working();
    model.hook('Stop', tasks('teammate', 'shell'));
    model.register({ status: 'shell' });
    model.wait(MINUTE);
    expect(model.summary).toBe('working: 1 background task');
  });
});
