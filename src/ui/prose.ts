// Keeps a sentence typed into the wrong pane from running commands. A letter that is a command waits a moment, in
// case it begins a word; after a letter that is none, nothing runs until the typing stops.
import type { Key } from './input.ts';
import { type Action, actionOf, KEYS } from './keys.ts';

const LETTER_WAIT = 250;
const TYPING_PAUSE = 1000;

export type Prose = { typingUntil: number; waiting?: { action: Action; at: number } };

export const NO_PROSE: Prose = { typingUntil: -Infinity };

export const noteProse = (now: number): Prose => ({ typingUntil: now + TYPING_PAUSE });

/** `actions` are to be run at once, in order. */
export function filterKey(prose: Prose, key: Key, now: number): { prose: Prose; actions: Action[] } {
  const action = actionOf(key.name);
  const isInRun = now < prose.typingUntil;
  if (!key.isCharacter) {
    if (action === 'back' && (isInRun || prose.waiting)) return { prose: noteProse(now), actions: [] };
    return {
      prose: { typingUntil: prose.typingUntil },
      actions: [prose.waiting?.action, action].flatMap((each) => each ?? []),
    };
  }
  if (!action || isInRun || prose.waiting) return { prose: noteProse(now), actions: [] };
  const mustWait = KEYS[action].kind === 'command' && /\w/.test(key.name);
  return mustWait
    ? { prose: { ...prose, waiting: { action, at: now + LETTER_WAIT } }, actions: [] }
    : { prose, actions: [action] };
}
