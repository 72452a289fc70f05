// Why a turn failed or is retried, in a few words. Version 1 names an error as a class, and version 2 with dots.
import { RATE_LIMIT } from '../../state/sessions/vocabulary.ts';
import type { Failure } from './messages.ts';

const AUTHENTICATION = 'authentication failed';
const CONTEXT = 'context too long';
const API_ERROR = 'API error';

const BY_NAME = new Map([
  ['ProviderAuthError', AUTHENTICATION],
  ['MessageOutputLengthError', 'output too long'],
  ['ContextOverflowError', CONTEXT],
  ['ContentFilterError', 'content filter'],
  ['provider.auth', AUTHENTICATION],
  ['provider.content-filter', 'content filter'],
  ['provider.quota', 'out of credit'],
  ['provider.no-route', 'no such model'],
  ['provider.transport', 'connection failed'],
  ['provider.timeout', 'timed out'],
  ['compaction.failed', 'compaction failed'],
  ['inactivity', 'inactive for too long'],
  ['disconnected', 'lost its server'],
]);
const BY_STATUS = new Map([
  [401, AUTHENTICATION],
  [429, RATE_LIMIT],
  [529, 'overloaded'],
]);
const BY_WORDS: [RegExp, string][] = [
  [/rate.?limit|too many requests|usage limit|quota/i, RATE_LIMIT],
  [/overloaded/i, 'overloaded'],
  [/context (?:length|window)|prompt is too long/i, CONTEXT],
  [/cannot connect|unable to connect|ECONN/i, 'connection failed'],
];

export const isInterrupt = ({ error }: Failure) => error === 'MessageAbortedError';

export function nameFailure({ error = '', status = 0, message = '' }: Failure): string {
  // Besides `provider.rate-limit`, each plan has a limit of its own, such as `provider.free-limit`.
  if (/^provider\..*-limit$/.test(error)) return RATE_LIMIT;
  const known = BY_NAME.get(error) ?? BY_STATUS.get(status) ?? BY_WORDS.find(([words]) => words.test(message))?.[1];
  return known ?? (error === 'APIError' || error.startsWith('provider.') ? API_ERROR : 'error');
}

/** OpenCode's own pauses are shorter than this. A longer one is the provider's `Retry-After`. */
const LONGEST_OWN_PAUSE_MS = 120_000;

/** Version 1 gives no status code with a retry, so a limit may be known only by the length of the wait. */
export function nameRetry(failure: Failure, waitMs: number): string {
  const reason = nameFailure(failure);
  return reason === API_ERROR && !failure.status && waitMs > LONGEST_OWN_PAUSE_MS ? RATE_LIMIT : reason;
}
