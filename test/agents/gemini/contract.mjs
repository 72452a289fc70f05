// Gemini CLI's part of test/agents/contract.test.ts.

const READY = 'ready: Ready';
const THINKING = 'working: Thinking';
const DONE = 'done: Done just now';
const INTERRUPTED = 'done: Interrupted';
const TOUCH = 'waiting: Wants to run: touch [1]';
const SLEEP = 'waiting: Wants to run: sleep [1]';
const SLEEPING = 'working: Running sleep';

const EXPECTED = {
  'api-error': { 3: THINKING, 4: INTERRUPTED, 8: THINKING, 9: DONE },
  basic: { 2: READY, 5: THINKING, 7: 'working: Running touch', 8: TOUCH, 9: TOUCH, 10: TOUCH, 12: THINKING, 15: DONE },
  'hook-answers': { 7: TOUCH, 10: INTERRUPTED, 16: TOUCH, 19: THINKING, 24: TOUCH, 27: INTERRUPTED, 33: DONE },
  interrupt: {
    6: SLEEP,
    8: SLEEPING,
    11: DONE,
    15: THINKING,
    17: INTERRUPTED,
    23: SLEEP,
    26: THINKING,
    27: INTERRUPTED,
  },
  lifecycle: { 2: '', 3: READY, 7: DONE, 9: '', 11: '', 14: READY, 18: DONE, 20: '' },
  parallel: { 8: 'waiting: Wants to run: touch [2]', 10: TOUCH, 11: THINKING, 13: DONE },
  'print-mode': { 2: READY, 4: THINKING, 6: DONE, 7: '' },
  'question-write': {
    6: 'waiting: Has a question',
    8: THINKING,
    10: DONE,
    14: 'working: Writing new.txt',
    15: 'waiting: Wants to write new.txt [1]',
    17: THINKING,
    19: DONE,
  },
  subagent: { 4: 'working: Using invoke_agent', 7: TOUCH, 9: 'working: Using invoke_agent', 13: THINKING, 15: DONE },
  'terminal-answers': {
    7: SLEEP,
    9: SLEEPING,
    12: DONE,
    18: SLEEP,
    20: INTERRUPTED,
    26: SLEEP,
    28: INTERRUPTED,
    32: 'working: Running true',
    36: DONE,
  },
};

const KINDS = { prompt: 'secret', tool_response: 'secret', prompt_response: 'reply', command: 'command' };

const toolEventOf = ({ payload }) => /^(Notification|\w+Tool)$/.exec(payload?.hook_event_name)?.[0];

export const contract = {
  folder: new URL('../../fixtures/gemini/', import.meta.url),
  expected: EXPECTED,
  panes: { basic: ['%2'], 'terminal-answers': ['%9'] },
  start: (rig) => ({ feed: createFeed(rig) }),
  isNews: (row) => Boolean(row.payload),
  // It waits for each hook, so only those of parallel calls can overtake each other.
  maySwap: (first, second) => Boolean(toolEventOf(first)) && toolEventOf(first) === toolEventOf(second),
  classify: (key) => KINDS[key],
};

function createFeed(rig) {
  let pane;
  let pid;
  return ({ payload, note = '' }) => {
    const origin = /TMUX_PANE=%(\d+), parent pid (\d+)/.exec(note);
    if (origin) {
      pane = Number(origin[1]);
      pid = origin[2];
    }
    if (note.startsWith('pane title: ')) rig.pane(pane, note.slice('pane title: '.length));
    if (!payload) return;
    // The traces note the title only now and then.
    const title = payload.hook_event_name === 'BeforeAgent' ? '✦  Working… (project)' : undefined;
    rig.hook(payload, { ...rig.pane(pane, title), AGENT: 'gemini', PARENT_PID: pid });
  };
}
