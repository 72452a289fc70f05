// Turns the plugin's news of a session into an event.
import { randomUUID } from 'node:crypto';
import type { AgentEvent, Happening, Origin } from '../../state/sessions/vocabulary.ts';
import type { Decision } from '../../state/views/request-body.ts';
import { identifier } from '../shared/schemas.ts';
import { OPENCODE } from './identity.ts';
import type { News, Order } from './messages.ts';
import { readPermission } from './permission.ts';
import { readQuestions } from './questions.ts';
import { labelCall } from './tools.ts';

/** For a request that can be answered, `toOrder` gives what to send the plugin. */
type Reading = { happening: Happening; toOrder?(decision: Decision): Order };

const ERRORS = new Map([
  ['ProviderAuthError', 'authentication failed'],
  ['MessageOutputLengthError', 'output too long'],
  ['ContextOverflowError', 'context too long'],
  ['APIError', 'API error'],
]);
const STATUSES = new Map([
  [401, 'authentication failed'],
  [429, 'rate limit'],
]);

export function readNews(news: News, origin: Origin, now: number) {
  const { session, subagentId } = news;
  const { happening, toOrder }: Reading = 'request' in news ? readDialog(news, now) : { happening: toHappening(news) };
  const event: AgentEvent = {
    type: 'agent',
    agent: OPENCODE,
    sessionId: session.id,
    directory: session.directory,
    origin,
    // That is its title until the model has given it one.
    name: session.title?.startsWith('New session - ') ? undefined : session.title,
    figures: { model: session.model },
    subagentId,
    happening,
  };
  return { event, toOrder };
}

function toHappening(news: Exclude<News, { request: unknown }>): Happening {
  const { subagentId } = news;
  switch (news.kind) {
    case 'open':
      return { kind: 'started' };
    case 'closed':
      return { kind: 'ended' };
    case 'busy':
      return subagentId ? { kind: 'started' } : { kind: 'prompted', isTyped: true };
    case 'idle':
      if (!news.error) return { kind: 'stopped' };
      if (news.error === 'MessageAbortedError') return { kind: 'interrupted' };
      return { kind: 'failed', reason: STATUSES.get(news.status ?? 0) ?? ERRORS.get(news.error) ?? 'error' };
    case 'call-started':
    case 'call-ended': {
      const call = { id: nameCall(news), fingerprint: nameCall(news), subagentId };
      if (news.kind === 'call-ended') return { kind: 'calls-ended', calls: [call] };
      return { kind: 'call-started', call: { ...call, label: labelCall(news.call.tool, news.call.input) } };
    }
    case 'settled':
      return { kind: 'settled', id: news.requestId };
  }
}

function readDialog(news: Extract<News, { request: unknown }>, now: number): Reading {
  const requestId = identifier.safeParse(news.request.id).data;
  if (!requestId) return { happening: { kind: 'notified' } };
  const read = news.kind === 'permission' ? readPermission : readQuestions;
  const { need, request, encode } = read(news.request, news.session.directory, news.call);
  const sessionId = news.subagentId ?? news.session.id;
  return {
    happening: {
      kind: 'asked',
      id: requestId,
      need,
      fingerprint: news.call && nameCall(news),
      // No hook is kept waiting, so it can stay open for as long as OpenCode's own dialog does.
      request: request && { ...request, id: randomUUID(), arrivedAt: now, lifetimeMs: Infinity },
    },
    toOrder: encode && ((decision) => ({ ...encode(decision), sessionId, requestId })),
  };
}

/** Some providers number their calls afresh in each session. */
const nameCall = ({ subagentId = '', call }: { subagentId?: string; call?: { id: string } }) =>
  `${subagentId} ${call?.id}`;
