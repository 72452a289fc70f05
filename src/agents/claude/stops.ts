// The ways in which Claude Code says that it has stopped: at the end of a turn, at an error, or to wait for the user.
import * as z from 'zod';
import type { Happening, HappeningOf } from '../../state/sessions/vocabulary.ts';
import { identifier, keepValid, optional } from '../shared/schemas.ts';

const WAITING_NOTICES = [
  'permission_prompt',
  'elicitation_dialog',
  'elicitation_url_dialog',
  'agent_needs_input',
  // Claude was to go on by itself once a usage limit was lifted, and now needs a key or a prompt after all.
  'quota_auto_resume_stale',
  'quota_auto_resume_disabled',
];

const backgroundTask = z.object({ id: optional(identifier), type: z.string(), status: optional(z.string()) });

export function readNotice(type = '', message?: string): Happening | undefined {
  if (type === 'idle_prompt') return { kind: 'idled' };
  if (!WAITING_NOTICES.includes(type)) return undefined;
  // The sandbox of Claude Code 2.1.358 gives a `permission_prompt` even for a rule that it only offers after a turn.
  return { kind: 'notified', message, isDialog: type === 'permission_prompt' };
}

/** A hook or a check of Claude Code's own can end a turn with a denial. The user did not, so they must be told. */
export function readInterrupt(source?: string, reason?: string): Happening {
  const wasDenied = source === 'system' && reason === 'permission_denied';
  return wasDenied ? { kind: 'failed', reason: describeFailure(reason) } : { kind: 'interrupted' };
}

/** Claude Code's own names for errors, such as `rate_limit`, read well as words. */
export function describeFailure(error = 'unknown'): string {
  return error !== 'unknown' && /^[a-z_]{1,40}$/.test(error) ? error.replaceAll('_', ' ') : 'API error';
}

export function toStopped(tasks: unknown[]): HappeningOf<'stopped'> {
  const running = keepValid(tasks, backgroundTask).filter(
    ({ status = '' }) => !/^(completed|failed|killed)$/.test(status),
  );
  const listOf = (...types: string[]) => running.filter(({ type }) => types.includes(type));
  return {
    kind: 'stopped',
    subagents: listOf('subagent', 'workflow').length,
    // Claude Code 2.1.358 lists an idle teammate as running too.
    teammates: listOf('teammate').length,
    shells: listOf('shell').map(({ id = '' }) => id),
  };
}
