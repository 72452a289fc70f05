// What a check found.
import type { Problem } from '../system/errors.ts';
import { commandLine } from '../system/self.ts';

/**
 * `check` names what was checked. It is `ok` only if it was seen to work, and `unproven` if it could not be tried.
 * A `note` is for a shortcoming that breaks nothing. Only a `failure` makes the command exit with 1.
 */
export type Finding = { check: string } & ({ level: 'ok'; seen: string } | ({ level: Trouble } & Problem));
type Trouble = 'unproven' | 'note' | 'failure';

export const ok = (check: string, seen: string): Finding => ({ level: 'ok', check, seen });

const trouble =
  (level: Trouble) =>
  (check: string, cause: string, cure: string | undefined): Finding => ({ level, check, cause, cure });

export const unproven = trouble('unproven');
export const note = trouble('note');
export const failure = trouble('failure');

/** A cure that is one of beckon's own commands. */
export const runBeckon = (words: string) => `Run: ${commandLine(words)}`;
