// What each kind of request calls its answers.
import type { Decision, RequestBody } from '../../state/views/request-body.ts';

/** On the button, while it is pressed, and in the receipt. */
type Verb = { label: string; doing: string; done: string };

type Verbs = Record<Decision['kind'], Verb> & { /** Whether `n` denies it. */ hasPlainDeny: boolean; line: string };

const verb = (label: string, doing: string, done: string) => ({ label, doing, done });

const DENY = verb('Deny', 'Denying…', 'Denied');
const PERMISSION: Verbs = {
  allow: verb('Allow', 'Allowing…', 'Allowed'),
  deny: DENY,
  hasPlainDeny: true,
  line: 'reason',
};
const QUESTIONS: Verbs = {
  allow: verb('Send', 'Sending…', 'Answered'),
  deny: DENY,
  hasPlainDeny: false,
  line: 'other words',
};
const PLAN: Verbs = {
  allow: verb('Approve', 'Approving…', 'Approved'),
  deny: verb('Send', 'Sending…', 'Sent back'),
  hasPlainDeny: false,
  line: 'feedback',
};

export const verbsOf = ({ effect }: RequestBody) =>
  (effect.kind === 'questions' && QUESTIONS) || (effect.kind === 'plan' ? PLAN : PERMISSION);
