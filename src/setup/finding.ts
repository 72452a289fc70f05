import { commandLine } from '../system/self.ts';

/**
 * `check` names what was checked. It is `ok` only if it was seen to work, and `unproven` if it could not be tried.
 * A `note` is for a shortcoming that breaks nothing. Only a `failure` makes the command exit with 1.
 */
export type Finding = { level: 'ok' | 'unproven' | 'note' | 'failure'; check: string; text: string; cure?: string };

const finding =
  (level: Finding['level']) =>
  (check: string, text: string, cure?: string): Finding => ({ level, check, text, cure });

export const ok = finding('ok');
export const unproven = finding('unproven');
export const note = finding('note');
export const failure = finding('failure');

/** A cure that is one of beckon's own commands. */
export const runBeckon = (words: string) => `Run: ${commandLine(words)}`;
