// The key table. It feeds the dispatch of keys, the footer, the help and docs/use.md.
import type { KeyRole } from '../guard/guard.ts';
import type { Key } from '../terminal/input.ts';

type Screen = 'list' | 'glance';

type Binding = {
  keys: readonly string[];
  /** How the keys are written for people. */
  shown: string;
  screens: readonly Screen[];
  /** The footer's word for it. */
  short: string;
  help: string;
  /** A `move` acts at once, and is exempt from the guard's pause after typing. A letter that is a `command`, or opens a `line`, waits. */
  kind: 'move' | 'answer' | 'command' | 'line';
};

const [LIST, GLANCE, BOTH] = [['list'], ['glance'], ['list', 'glance']] as const;

const bind = (
  kind: Binding['kind'],
  screens: Binding['screens'],
  keys: string[],
  shown: string,
  short: string,
  help: string,
): Binding => ({ kind, screens, keys, shown, short, help });

export const KEYS = {
  allow: bind('answer', GLANCE, ['y'], 'y', 'Allow', 'Allow, approve a plan, or send the answers'),
  deny: bind('answer', GLANCE, ['n'], 'n', 'Deny', 'Deny'),
  reason: bind('answer', GLANCE, ['m'], 'm', 'reason', 'Deny with a reason, or send a plan back'),
  always: bind('answer', GLANCE, ['a'], 'a', 'always', 'Show a rule to save, or offer to accept edits'),
  other: bind('line', GLANCE, ['o'], 'o', 'other words', 'Answer a question in other words'),
  previous: bind('move', GLANCE, ['left', 'h'], '← h', 'previous', 'The previous request'),
  next: bind('move', GLANCE, ['right', 'l'], '→ l', 'next', 'The next request'),
  back: bind('command', BOTH, ['enter'], '⏎', 'go to pane', "Go to the session's pane"),
  prompt: bind('line', LIST, ['i'], 'i', 'reply', "Type the session's next prompt"),
  review: bind('command', LIST, ['r'], 'r', 'review', "Review the session's request"),
  switch: bind('command', BOTH, ['tab'], '⇥', 'list', 'Switch between the list and the glance'),
  filter: bind('command', LIST, ['/'], '/', 'filter', 'Filter the sessions'),
  group: bind('command', LIST, ['s'], 's', 'group', 'Group by repository, or sort by state'),
  preview: bind('command', LIST, ['p'], 'p', 'preview', "Show the session's pane, or its reply"),
  unread: bind('command', LIST, ['u'], 'u', 'unread', 'Mark read or unread'),
  help: bind('command', BOTH, ['?'], '?', 'help', 'Help'),
  close: bind('command', BOTH, ['q', 'ctrl-c'], 'q', 'close', 'Close; so does Ctrl-C'),
  leave: bind('command', BOTH, ['escape'], 'Esc', 'cancel', 'Leave a line, a filter or help; else close'),
  up: bind('move', BOTH, ['up', 'k'], '↑ k', 'up', 'Up, or to the previous question'),
  down: bind('move', BOTH, ['down', 'j'], '↓ j', 'question', 'Down, or to the next question'),
  pageUp: bind('move', BOTH, ['page-up'], 'PgUp', 'page up', 'A page up'),
  pageDown: bind('move', BOTH, ['page-down', ' '], 'Space PgDn', 'more', 'A page down: of the reply, if the list fits'),
  top: bind('move', BOTH, ['home', 'g'], 'g', 'top', 'To the top'),
  bottom: bind('move', BOTH, ['end', 'G'], 'G', 'bottom', 'To the bottom'),
  row: bind('move', BOTH, [...'123456789'], '1-9', 'choose', 'Select that row, or choose that option'),
  detailDown: bind('move', LIST, ['J'], 'J', 'more', 'Scroll the reply down'),
  detailUp: bind('move', LIST, ['K'], 'K', 'back', 'Scroll the reply up'),
};

export type Action = keyof typeof KEYS;

export type Hint = { action: Action; label?: string };

const ACTIONS = new Map(
  Object.entries(KEYS).flatMap(([action, { keys }]) => keys.map((key): [string, Action] => [key, action as Action])),
);

export const actionOf = (keyName: string) => ACTIONS.get(keyName);

/** Every way to write an action's keys. The footer has room for the first. */
export function nameKeys(action: Action, isUtf8: boolean): string[] {
  const { shown } = KEYS[action];
  return (isUtf8 ? shown : shown.replace('⏎', 'Enter').replace('⇥', 'Tab')).split(' ');
}

/** What a key is to the guard. While a line is being edited, no letter scrolls. */
export function roleOf({ name, isCharacter }: Key, isEditing: boolean): KeyRole {
  const action = actionOf(name);
  const moves = action && !isEditing && (KEYS[action].kind === 'move' || action === 'switch');
  if (isCharacter) return moves ? 'letter-scroll' : 'text';
  if (/^(?:enter|backspace|delete|ctrl-|alt-|unknown)/.test(name)) return 'text';
  return moves ? 'scroll' : 'silent';
}

/** For a character that does nothing. */
export function explainUnknownKey(name: string): string | undefined {
  if (!/^\p{L}$/u.test(name)) return undefined;
  if (!/[a-z]/i.test(name)) return `${name} is not a key. Switch to a Latin keyboard layout.`;
  return `${name} is not a key. ${actionOf(name.toLowerCase()) ? 'Is Caps Lock on?' : '? lists them.'}`;
}
