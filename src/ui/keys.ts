// The key table. It feeds the dashboard, its help and footer, and docs/use.md.

export type Screen = 'list' | 'glance';

type Binding = {
  keys: readonly string[];
  /** How the keys are written for people. */
  shown: string;
  screens: readonly Screen[];
  /** The footer's word for it. */
  short: string;
  help: string;
  kind: 'scroll' | 'answer' | 'command';
};

const both = ['list', 'glance'] as const;

export const KEYS = {
  allow: { keys: ['y'], shown: 'y', screens: ['glance'], short: 'Allow', help: 'Allow', kind: 'answer' },
  deny: { keys: ['n'], shown: 'n', screens: ['glance'], short: 'Deny', help: 'Deny', kind: 'answer' },
  reason: { keys: ['m'], shown: 'm', screens: ['glance'], short: 'reason', help: 'Deny with a reason', kind: 'answer' },
  always: {
    keys: ['a'],
    shown: 'a',
    screens: ['glance'],
    short: 'always',
    help: 'Allow from now on, after showing the rule',
    kind: 'answer',
  },
  back: {
    keys: ['enter'],
    shown: '⏎',
    screens: both,
    short: 'back',
    help: "Back: go to the session's pane",
    kind: 'command',
  },
  review: {
    keys: ['r'],
    shown: 'r',
    screens: ['list'],
    short: 'review',
    help: "Review the session's request",
    kind: 'command',
  },
  switch: {
    keys: ['tab'],
    shown: '⇥',
    screens: both,
    short: 'list',
    help: 'Switch between the list and the glance',
    kind: 'command',
  },
  filter: {
    keys: ['/'],
    shown: '/',
    screens: ['list'],
    short: 'filter',
    help: 'Filter by project, name or state',
    kind: 'command',
  },
  preview: {
    keys: ['p'],
    shown: 'p',
    screens: ['list'],
    short: 'preview',
    help: "Show or hide the session's pane",
    kind: 'command',
  },
  unread: { keys: ['u'], shown: 'u', screens: ['list'], short: 'unread', help: 'Mark read or unread', kind: 'command' },
  help: { keys: ['?'], shown: '?', screens: both, short: 'help', help: 'Help', kind: 'command' },
  close: {
    keys: ['q', 'ctrl-c'],
    shown: 'q',
    screens: both,
    short: 'close',
    help: 'Close; so does Ctrl-C',
    kind: 'command',
  },
  leave: {
    keys: ['escape'],
    shown: 'Esc',
    screens: both,
    short: 'cancel',
    help: 'Leave a filter, help or prompt; else close',
    kind: 'command',
  },
  up: { keys: ['up', 'k'], shown: '↑ k', screens: both, short: 'up', help: 'Up', kind: 'scroll' },
  down: { keys: ['down', 'j'], shown: '↓ j', screens: both, short: 'down', help: 'Down', kind: 'scroll' },
  pageUp: { keys: ['page-up'], shown: 'PgUp', screens: both, short: 'page up', help: 'A page up', kind: 'scroll' },
  pageDown: { keys: ['page-down'], shown: 'PgDn', screens: both, short: 'more', help: 'A page down', kind: 'scroll' },
  top: { keys: ['home', 'g'], shown: 'g', screens: both, short: 'top', help: 'To the top', kind: 'scroll' },
  bottom: { keys: ['end', 'G'], shown: 'G', screens: both, short: 'bottom', help: 'To the bottom', kind: 'scroll' },
} as const satisfies Record<string, Binding>;

export type Action = keyof typeof KEYS;

export type Hint = { key: string; label: string };

const ACTIONS = new Map(
  Object.entries(KEYS).flatMap(([action, { keys }]) => keys.map((key): [string, Action] => [key, action as Action])),
);

export const actionOf = (keyName: string) => ACTIONS.get(keyName);

export const hint = (action: Action, label: string = KEYS[action].short): Hint => ({ key: KEYS[action].shown, label });

/** Where a scroll action leads from `position`, or undefined for any other action. */
export function scrollTarget(action: Action | undefined, position: number, pageSize: number): number | undefined {
  const moves: Partial<Record<Action, number>> = {
    up: -1,
    down: 1,
    pageUp: -pageSize,
    pageDown: pageSize,
    top: -Infinity,
    bottom: Infinity,
  };
  const move = action && moves[action];
  return move === undefined ? undefined : position + move;
}
