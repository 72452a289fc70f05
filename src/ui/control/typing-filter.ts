// Keeps a sentence typed into the wrong pane from running commands. A letter that is a command waits a moment, in
// case it begins a word; after a letter that is none, nothing runs until the typing stops.
import { actionOf, KEYS } from './binding.ts';
import type { Key } from '../terminal/input.ts';

export const LETTER_WAIT = 250;
const TYPING_PAUSE = 1000;

export type Typing = { until: number; waiting?: { key: Key; at: number } };

export const NO_TYPING: Typing = { until: -Infinity };

export const noteTyping = (now: number): Typing => ({ until: now + TYPING_PAUSE });

/** `keys` are to be acted on at once, in order. One of them may be no command: the first of a run of typing. A letter that opens a line waits `lineWait`. */
export function filterKey(typing: Typing, key: Key, now: number, lineWait: number): { typing: Typing; keys: Key[] } {
  const action = actionOf(key.name);
  const isInRun = now < typing.until || typing.waiting !== undefined;
  if (!key.isCharacter) {
    if (action === 'back' && isInRun) return { typing: noteTyping(now), keys: [] };
    return { typing: { until: typing.until }, keys: typing.waiting ? [typing.waiting.key, key] : [key] };
  }
  if (!action || isInRun) return { typing: noteTyping(now), keys: isInRun ? [] : [key] };
  const { kind } = KEYS[action];
  const wait = (kind === 'line' && lineWait) || (kind === 'command' && /\w/.test(key.name) && LETTER_WAIT);
  return wait ? { typing: { ...typing, waiting: { key, at: now + wait } }, keys: [] } : { typing, keys: [key] };
}
