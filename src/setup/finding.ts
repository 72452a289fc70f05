// What a check found.
import type { Problem } from '../system/errors.ts';
import { commandLine } from '../system/self.ts';

/**
 * `ok` is only for what was seen to work; `unproven` is for what may, and a `note` for a shortcoming that breaks
 * nothing. Only a `failure` makes the command exit with 1.
 */
export type Finding = { link: string } & ({ level: 'ok'; seen: string } | ({ level: Trouble } & Problem));
type Trouble = 'unproven' | 'note' | 'failure';

export const ok = (link: string, seen: string): Finding => ({ level: 'ok', link, seen });

const trouble =
  (level: Trouble) =>
  (link: string, cause: string, cure: string | undefined): Finding => ({ level, link, cause, cure });

export const unproven = trouble('unproven');
export const note = trouble('note');
export const failure = trouble('failure');

/** A cure that is one of beckon's own commands. */
export const runBeckon = (words: string) => `Run: ${commandLine(words)}`;
