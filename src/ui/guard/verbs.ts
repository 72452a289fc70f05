// What each kind of request calls its answers.
import type { RequestBody } from '../../state/views/request-body.ts';

// `label` is on the button, `doing` replaces it while it is pressed, and `done` is in the receipt. `line` names what
// can be typed. Without `hasPlainDeny`, the key that denies does nothing.
const PERMISSION = {
  allow: { label: 'Allow', doing: 'Allowing…', done: 'Allowed' },
  deny: { label: 'Deny', doing: 'Denying…', done: 'Denied' },
  hasPlainDeny: true,
  line: 'reason',
};
const QUESTIONS = {
  allow: { label: 'Send', doing: 'Sending…', done: 'Answered' },
  deny: PERMISSION.deny,
  hasPlainDeny: false,
  line: 'other words',
};
const PLAN = {
  allow: { label: 'Approve', doing: 'Approving…', done: 'Approved' },
  deny: { label: 'Send', doing: 'Sending…', done: 'Sent back' },
  hasPlainDeny: false,
  line: 'feedback',
};

export function verbsOf({ effect }: RequestBody): typeof PERMISSION {
  if (effect.kind === 'questions') return QUESTIONS;
  return effect.kind === 'plan' ? PLAN : PERMISSION;
}

export const takesReason = (body: RequestBody) => !body.takesNoReason && body.effect.kind !== 'questions';
