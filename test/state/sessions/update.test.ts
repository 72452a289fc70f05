import { describe, expect, test } from 'vitest';
import { findNext } from '../../../src/state/views/next.ts';
import { HOUR, MINUTE, SECOND } from '../../../src/text/duration.ts';
import { bash } from '../../support/fake-session.mjs';
import { Model, paneVariables } from '../../support/model.mjs';

const call = (command, id = command) => ({ ...bash(command), tool_use_id: id });

function working(options = {}) {
  const model = new Model(options);
  model.hook('UserPromptSubmit', { prompt: 'go' });
  return model;
}

describe('rows', () => {
  test('come in the order waiting, failed, working, done, ready, with the oldest wait first', () => {
    const model = new Model();
    const events = [
      ['SessionStart'],
      ['Stop'],
      ['UserPromptSubmit'],
      ['StopFailure'],
      ['Elicitation'],
      ['Elicitation'],
    ];
    for (const [n, [name]] of events.entries()) {
      model.hook(name, { n });
      model.wait(SECOND);
    }
    expect(model.rows.map(({ project }) => project)).toEqual(['p4', 'p5', 'p3', 'p2', 'p1', 'p0']);
  });

  test('keep their project after a cd', () => {
    const model = working();
    model.hook('PreToolUse', { ...call('ls'), cwd: '/code/p1/sub' });
    expect(model.rows[0].project).toBe('p1');
  });

  test('hide names when privacy.names is off', () => {
    const model = new Model({ settings: { privacy: { names: false } } });
    model.hook('SessionStart', { session_title: 'a secret plan' });
    expect(model.rows[0].name).toBeUndefined();
  });

  test.each(['permission_prompt', 'elicitation_dialog', 'agent_needs_input'])('wait on the notice %s', (type) => {
    const model = working();
    model.hook('Notification', { notification_type: type });
    expect(model.summary).toBe('waiting: Waiting in its window');
  });

  test('never wait on the idle notice', () => {
    const model = working();
    model.hook('Stop');
    model.hook('Notification', { notification_type: 'idle_prompt' });
    expect(model.rows[0].state).toBe('done');
  });

  test('stay waiting while a subagent works', () => {
    const model = working();
    model.hook('PermissionRequest', bash('make'));
    model.wait(5 * SECOND);
    for (const name of ['PreToolUse', 'PostToolUse', 'SubagentStop'])
      model.hook(name, { ...call('ls'), agent_id: 'a' });
    expect(model.summary).toBe('waiting: Wants to run: make [1]');
  });
});

describe('a turn', () => {
  test('that ends unseen is unread until its pane is looked at', () => {
    const model = working();
    model.hook('Stop');
    const next = () =>
      findNext(
        model.views,
        ({ paneId }) => paneId,
        () => false,
      );
    expect([model.rows[0].unread, next().project]).toEqual([true, 'p1']);
    model.watch(1);
    model.watch(0);
    expect([model.rows[0].unread, next()]).toEqual([false, undefined]);
  });

  test('that is interrupted is not unread', () => {
    const model = working();
    model.hook('Interrupt');
    expect(model.rows[0]).toMatchObject({ state: 'done', unread: false });
  });

  test('keeps its clock and its requests through a task notification', () => {
    const model = working();
    const { since } = model.rows[0];
    model.hook('Stop', { background_tasks: [{ id: 'a', type: 'subagent', status: 'running' }] });
    model.wait(MINUTE);
    model.hook('UserPromptSubmit', { prompt: '<task-notification>done' });
    expect(model.rows[0].since).toBe(since);
    model.hook('PermissionRequest', bash('make'));
    model.hook('UserPromptSubmit', { prompt: '<task-notification>done' });
    expect(model.requests).toHaveLength(1);
  });

  test('ends on Esc with no Interrupt event, and does not page', () => {
    const model = working();
    model.register({ status: 'busy' });
    model.wait(5 * MINUTE);
    model.register({ status: 'idle' });
    model.wait(SECOND);
    expect([model.summary, model.pages]).toEqual(['done: Interrupted', []]);
  });

  test('is the same when PreToolUse follows its PermissionRequest', () => {
    const model = working();
    model.hook('PermissionRequest', bash('make'));
    model.hook('PreToolUse', call('make'));
    expect(model.summary).toBe('waiting: Wants to run: make [1]');
    model.hook('PostToolUse', call('make'));
    expect(model.summary).toBe('working: Thinking');
  });

  test('stays done when PostToolUse follows Stop', () => {
    const model = working();
    model.hook('PreToolUse', call('make'));
    model.hook('Stop');
    model.hook('PostToolUse', call('make'));
    expect(model.rows[0]).toMatchObject({ state: 'done', unread: true });
  });

  test('is kept through /compact', () => {
    const model = working();
    model.hook('PreToolUse', call('make'));
    model.hook('SubagentStop', { agent_id: 'compactor' });
    model.hook('SessionStart', { source: 'compact' });
    expect(model.summary).toBe('working: Running make');
  });
});

describe('a session', () => {
  test('keeps a figure until a later one comes, but takes none from a subagent or over it from a transcript', () => {
    const model = new Model();
    const recall = (name) => model.store.dispatch({ type: 'recalled', sessionKey: 's1:101', figures: { model: name } });
    model.hook('SessionStart');
    recall('recalled');
    expect(model.views[0].figures).toEqual({ model: 'recalled' });
    model.hook('UserPromptSubmit', { model: 'own' });
    model.hook('PreToolUse', { ...call('ls'), agent_id: 'a', model: 'of a subagent' });
    model.hook('Stop');
    recall('recalled');
    expect(model.views[0].figures).toEqual({ model: 'own' });
  });

  test('is replaced by /clear, even if its SessionEnd is lost', () => {
    const model = working();
    model.hook('SessionStart', { session_id: 'next', source: 'clear' });
    expect(model.rows.map(({ session }) => session.id)).toEqual(['next']);
  });

  test('that is headless takes no pane, page or request', () => {
    const model = working();
    const variables = { ...paneVariables(1), CLAUDE_PID: '555', CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' };
    for (const name of ['SessionStart', 'PermissionRequest', 'StopFailure'])
      model.hook(name, { n: 2, variables, ...bash('ls') });
    const panes = Object.fromEntries(model.rows.map(({ project, location }) => [project, location?.ref.id]));
    expect([panes, model.requests, model.pages]).toEqual([{ p1: '%1', p2: undefined }, [], []]);
  });

  test('expires after an hour of silence, or six while working, and any event lists it again', () => {
    const model = working();
    model.hook('SessionStart', { n: 2 });
    model.wait(HOUR + SECOND);
    expect(model.summary).toBe('working: No news');
    model.wait(5 * HOUR);
    expect(model.summary).toBe('');
    model.hook('Stop');
    expect(model.rows).toHaveLength(1);
  });

  test('that is waiting or unread in a live pane does not expire', () => {
    const model = working();
    model.hook('Stop');
    model.hook('Elicitation', { n: 2 });
    model.wait(48 * HOUR);
    expect(model.rows).toHaveLength(2);
  });

  test('does not expire while the machine sleeps', () => {
    const model = working();
    model.now += 9 * HOUR;
    model.store.dispatch({ type: 'woke', sleptMs: 9 * HOUR });
    expect(model.rows).toHaveLength(1);
  });

  test('does not take over the same pane id on a restarted server', () => {
    const model = working();
    model.look({ pid: 1234 });
    expect(model.rows[0].location?.pane).toBeUndefined();
  });
});

describe('a request is released', () => {
  function asked(fields = {}) {
    const model = working();
    model.hook('PreToolUse', { ...call('make'), ...fields });
    model.hook('PermissionRequest', { ...bash('make'), ...fields });
    model.wait(2 * SECOND);
    expect(model.requests).toHaveLength(1);
    return model;
  }

  test.each([
    ['PostToolUse', call('make')],
    ['PostToolUseFailure', call('make')],
    ['PermissionDenied', call('make')],
    ['PostToolBatch', { tool_calls: [call('make')] }],
    ['UserPromptSubmit', { prompt: 'never mind' }],
    ['Stop', {}],
    ['Interrupt', {}],
    ['SessionEnd', {}],
  ])('by %s', (name, fields) => {
    const model = asked();
    model.hook(name, fields);
    expect(model.requests).toEqual([]);
  });

  test('not by the end of another call', () => {
    const model = asked();
    model.hook('PostToolUse', call('ls'));
    expect(model.requests).toHaveLength(1);
  });

  test('when the registry leaves waiting', () => {
    const model = asked();
    model.register({ status: 'waiting', waitingFor: 'permission prompt' });
    model.wait(SECOND);
    model.register({ status: 'busy' });
    expect(model.summary).toBe('working: Running make');
  });

  test('by an answer, but its row waits again if Claude’s dialog is still up', () => {
    const model = asked();
    model.register({ status: 'waiting', waitingFor: 'permission prompt' });
    model.store.dispatch({ type: 'answered', requestId: model.requests[0].id, decision: 'allow' });
    model.wait(SECOND);
    expect(model.summary).toBe('working: Running make');
    model.wait(2 * SECOND);
    expect(model.summary).toBe('waiting: Waiting in its window');
  });

  test('after twelve hours, with the row and the page still there', () => {
    const model = asked();
    const [page] = model.pages;
    model.wait(719.8 * MINUTE);
    expect(model.requests).toHaveLength(1);
    model.wait(MINUTE);
    expect([model.summary, model.pages]).toEqual(['waiting: Wants to run: make', [page]]);
  });

  test('for a subagent, not by the main agent’s Stop or a prompt, but by its own stop', () => {
    const model = asked({ agent_id: 'a' });
    model.hook('Stop');
    model.hook('UserPromptSubmit', { prompt: 'more' });
    model.register({ status: 'busy' });
    expect(model.requests).toHaveLength(1);
    model.hook('SubagentStop', { agent_id: 'a' });
    expect(model.summary).toBe('working: Thinking');
  });

  test('for a subagent, the moment its pane is looked at or tmux is unsure', () => {
    for (const look of [(model) => model.watch(1), (model) => model.look({ isUnsure: true })]) {
      const model = asked({ agent_id: 'a' });
      look(model);
      expect(model.summary).toBe('waiting: Wants to run: make');
    }
  });

  test('for a subagent outside tmux, unless a dashboard has the focus', () => {
    const model = new Model();
    model.store.dispatch({ type: 'views', shownRequestIds: [], hasFocusedView: true });
    model.hook('PermissionRequest', { ...bash('make'), agent_id: 'a', variables: {} });
    expect(model.requests).toHaveLength(1);
    model.store.dispatch({ type: 'views', shownRequestIds: [], hasFocusedView: false });
    expect(model.requests).toEqual([]);
  });
});
