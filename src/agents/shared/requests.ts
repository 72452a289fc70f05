// What the agents' requests have in common: an input shown as fields, a fingerprint, and a hook's answer.
import { createHash } from 'node:crypto';
import type { Decision, Field } from '../../state/views/request-body.ts';

type Entry = [name: string, value: unknown];

type Allow = Extract<Decision, { kind: 'allow' }>;

export const DENIED = 'The user denied this request.';

/** A longer string is hashed as it is, since writing 16 MiB out as JSON costs five times as much. */
const LONGEST_WRITTEN = 4096;

/** A value that is not a string is shown as JSON, with this many spaces of indent. */
export function toFields(entries: Entry[], indent = 0): Field[] {
  return entries.map(([name, value]) => {
    const isString = typeof value === 'string';
    return { name, isString, text: isString ? value : JSON.stringify(value, null, indent) };
  });
}

/** The fields of an input that are not `shown` in another way, the short ones first. */
export function listFields(entries: Entry[], shown: string[], indent = 0): Field[] {
  const rest = entries.filter(([name]) => !shown.includes(name));
  return toFields(rest, indent).sort((a, b) => a.text.length - b.text.length);
}

/**
 * What a `PermissionRequest` hook prints, in the format of Claude Code, which Codex has adopted. A denial never sets
 * `interrupt`: if it arrived after a Yes in the terminal, it would abort the running tool.
 */
export function encodeVerdict(decision: Decision, withAllow?: (allow: Allow) => object): string {
  const body =
    decision.kind === 'allow'
      ? { behavior: 'allow', ...withAllow?.(decision) }
      : { behavior: 'deny', message: decision.reason ?? DENIED };
  return JSON.stringify({ hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: body } });
}

/** A short digest that stands for a tool's input. It ties a request to its call. */
export const fingerprintOf = (value: unknown) => digest(JSON.stringify(value, abridge));

/** The first character keeps a short string from passing for the digest of a long one. */
function abridge(_name: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return value.length > LONGEST_WRITTEN ? `#${digest(value)}` : `=${value}`;
}

const digest = (text: string) => createHash('sha256').update(text).digest('base64url');
