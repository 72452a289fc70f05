import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadTrace, replay, TRACES } from '../support/replay.mjs';

const READY = 'ready: Ready';
const THINKING = 'working: Thinking';
const DONE = 'done: Done just now';
const INTERRUPTED = 'done: Interrupted';
const TOUCH = 'waiting: Wants to run: touch';
const ASKING = `${TOUCH} [1]`;
const QUESTION = 'waiting: Has a question';
const HELD = 'working: 1 background task';

/** The dashboard after each of these rows of the trace, counted from 0. */
const EXPECTED = {
  'agents-view': {
    4: READY,
    14: ASKING,
    18: `${ASKING} | ${READY}`,
    33: `${ASKING} | ${ASKING}`,
    39: `${ASKING} | ${ASKING}`,
  },
  'ask-user-question': { 8: THINKING, 10: QUESTION, 14: QUESTION, 18: THINKING, 22: DONE, 36: QUESTION, 42: DONE },
  'background-shell': { 9: 'working: Running sleep', 14: HELD, 16: THINKING, 18: DONE, 24: THINKING, 27: DONE },
  basic: {
    4: READY,
    8: THINKING,
    10: DONE,
    15: 'working: Running touch',
    19: ASKING,
    23: 'working: Running touch',
    28: DONE,
    31: '',
  },
  'compat-v2.1.0': { 6: READY, 7: THINKING, 11: ASKING, 13: THINKING, 15: DONE, 21: ASKING, 23: INTERRUPTED, 28: DONE },
  'compat-v2.1.300': {
    12: ASKING,
    14: 'working: Running touch',
    18: DONE,
    26: ASKING,
    30: INTERRUPTED,
    40: ASKING,
    45: HELD,
    49: DONE,
  },
  elicitation: {
    14: 'waiting: Wants to use demo: ask [1]',
    21: QUESTION,
    24: 'working: Using demo: ask',
    29: DONE,
  },
  'exit-kill-9': { 14: ASKING, 17: '' },
  'exit-kill-pane': { 14: ASKING, 21: '' },
  'exit-plan-mode': {
    21: 'waiting: Has a plan to approve',
    24: INTERRUPTED,
    36: 'waiting: Has a plan to approve',
    42: THINKING,
    44: DONE,
  },
  'idle-prompt': { 8: THINKING, 12: 'done: Done 2 min ago' },
  'idle-with-bgagent': { 16: HELD },
  'idle-with-bgshell': { 15: HELD },
  interrupt: {
    14: THINKING,
    18: INTERRUPTED,
    24: 'working: Running sleep',
    28: INTERRUPTED,
    36: INTERRUPTED,
    48: HELD,
    51: THINKING,
    54: INTERRUPTED,
  },
  'left-arrow-to-agents': { 11: DONE, 21: READY, 28: THINKING, 32: DONE },
  lifecycle: {
    10: DONE,
    17: DONE,
    21: DONE,
    27: READY,
    33: DONE,
    39: READY,
    48: DONE,
    50: DONE,
    55: '',
    61: READY,
    65: '',
    71: READY,
    75: '',
  },
  'nested-print-mode': {
    19: 'working: Running touch | working: Running claude',
    27: 'working: Running claude',
    31: DONE,
  },
  'pane-moved': { 5: READY, 10: DONE },
  'perm-default-timeout': { 14: ASKING, 17: TOUCH, 19: 'working: Running touch', 23: DONE },
  'perm-hook-answers': {
    ...{
      14: ASKING,
      17: THINKING,
      22: DONE,
      37: INTERRUPTED,
      50: TOUCH,
      56: DONE,
      65: 'waiting: Wants to run: npm [1]',
    },
    ...{ 92: 'waiting: Wants to write new.txt [1]', 128: 'waiting: Wants to use WebFetch [1]', 135: DONE },
  },
  'perm-parallel-bash': { 14: ASKING, 19: THINKING, 24: ASKING, 34: ASKING, 42: DONE },
  'perm-parallel-reads': { 19: /^waiting: Wants to read \S+ \[3]$/, 24: /\[2]$/, 29: /\[1]$/, 37: DONE },
  'perm-terminal-allow': {
    15: 'waiting: Wants to run: touch, sleep [1]',
    17: 'working: Running touch, sleep',
    25: DONE,
  },
  'perm-terminal-deny-feedback': { 18: ASKING, 20: THINKING, 24: DONE },
  'perm-terminal-deny': { 14: ASKING, 20: INTERRUPTED },
  'stop-failure': {
    ...{ 11: 'failed: Stopped: API error', 17: 'failed: Stopped: rate limit', 23: 'failed: Stopped: server error' },
    35: 'failed: Stopped: authentication failed',
  },
  'subagent-background-two': { 24: `${TOUCH} [2]`, 33: ASKING, 39: HELD, 43: DONE },
  'subagent-background': { 18: ASKING, 24: TOUCH, 26: HELD, 33: DONE },
  'subagent-foreground': { 15: ASKING, 22: 'working: Using Agent', 26: DONE },
};

const names = Object.keys(EXPECTED);
const isNews = (row) => Boolean(row.payload ?? row.registry);

test('every trace has expectations', () => {
  expect(readdirSync(TRACES).sort()).toEqual(names.map((name) => `${name}.jsonl`).sort());
});

test.each(names)('the rows follow %s', (name) => {
  const seen = {};
  replay(loadTrace(name), ({ index }, model) => {
    if (index in EXPECTED[name]) seen[index] = model.summary;
  });
  const wanted = Object.entries(EXPECTED[name]).map(([at, text]) => [
    at,
    text.test ? expect.stringMatching(text) : text,
  ]);
  expect(seen).toEqual(Object.fromEntries(wanted));
});

test('a session forked to the background keeps its parent’s pane', () => {
  expect(replay(loadTrace('left-arrow-to-agents')).rows.map((row) => row.location?.pane?.id)).toEqual(['%0']);
});

/** What the user sees whenever Claude Code has been silent for a second. */
function outcomes(rows, original, describe) {
  const news = original.filter(isNews);
  const isCalm = (at) => !news.some((row) => row.at <= at && row.at > at - 1000);
  const probes = news.map((row) => row.at + 1000).filter(isCalm);
  const seen = [];
  const all = [...rows, ...probes.map((at) => ({ at, note: 'probe' }))].sort((a, b) => a.at - b.at);
  replay(all, (row, model) => row.note === 'probe' && seen.push(describe(model)));
  return seen;
}

test.each(names)('%s has the same outcome when near neighbours change places', (name) => {
  const rows = loadTrace(name);
  const news = rows.filter(isNews);
  // The registry is one file, so its versions keep their order. So does a request, with what follows from its answer.
  const pairs = news.slice(1).flatMap((second, index) => {
    const first = news[index];
    const isSplitByHook = rows.slice(first.index, second.index).some(({ note }) => /^hook \d+ (?!waiting)/.test(note));
    return second.at - first.at < 250 && (first.payload || second.payload) && !isSplitByHook ? [[first, second]] : [];
  });
  const describe = (model) =>
    `${model.summary.replace(/(read|Done) [\w. ]+/, '$1')} ${model.pages.map(({ title }) => title)}`;
  const expected = outcomes(rows, rows, describe);
  const property = fc.property(fc.subarray(pairs, { minLength: 1 }), (chosen) => {
    const swapped = [...rows];
    for (const [first, second] of chosen) {
      if (swapped[first.index] !== first) continue;
      swapped[first.index] = { ...second, at: first.at };
      swapped[second.index] = { ...first, at: second.at };
    }
    expect(outcomes(swapped, rows, describe)).toEqual(expected);
  });
  if (pairs.length > 0) fc.assert(property, { numRuns: 40 });
});

const COVERED = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolBatch',
  'Interrupt',
  'SessionEnd',
  'Notification',
];

test.each(names.filter((name) => name !== 'compat-v2.1.0'))(
  '%s has the same states when a hook is lost that the registry covers',
  (name) => {
    const rows = loadTrace(name);
    const describe = (model) => model.rows.map(({ state }) => state).join();
    const expected = outcomes(rows, rows, describe);
    const isFollowed = (row) => rows.some((other) => other.registry && Math.abs(other.at - row.at) < 1000);
    const covered = rows.filter((row) => {
      const { hook_event_name: event, background_tasks: tasks, agent_id: agent } = row.payload ?? {};
      return (
        isFollowed(row) &&
        !agent &&
        (COVERED.includes(event) || event === 'PermissionRequest' || (event === 'Stop' && !tasks.length))
      );
    });
    for (const lost of covered)
      expect(
        outcomes(
          rows.filter((row) => row !== lost),
          rows,
          describe,
        ),
        `without row ${lost.index}`,
      ).toEqual(expected);
  },
);
