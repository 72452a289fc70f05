// Turns the plugin's news of a session into an event.
import { randomUUID } from 'node:crypto';
import type { HookEvent, Step } from '../../state/sessions/events.ts';
import type { Need, Request } from '../../state/sessions/model.ts';
import { NO_REPLY } from '../../state/sessions/turns.ts';
import type { Origin } from '../../state/sight/terminals.ts';
import type { Decision } from '../../state/views/request-body.ts';
import { identifier } from '../shared/fields.ts';
import { OPENCODE } from './identity.ts';
import type { Answer, News, Order } from './messages.ts';
import { readPermission } from './permission.ts';
import { readQuestions } from './questions.ts';
import { labelCall } from './tools.ts';

/** A dialog of OpenCode's. With no `request`, it is of a shape that beckon does not know. */
export type Dialog = {
  need: Need;
  request?: Omit<Request, 'id' | 'arrivedAt'>;
  encode?(decision: Decision): Answer;
};

export type Reading = { event: HookEvent; toOrder?(decision: Decision): Order };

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

export function readNews(news: News, origin: Origin, now: number): Reading {
  const { session, subagentId } = news;
  const { step, toOrder } = 'request' in news ? readDialog(news, now) : { step: toStep(news), toOrder: undefined };
  const event: HookEvent = {
    type: 'hook',
    agent: OPENCODE,
    model: session.model,
    sessionId: session.id,
    directory: session.directory,
    origin,
    isUnattended: false,
    // That is its title until the model has given it one.
    name: session.title?.startsWith('New session - ') ? undefined : session.title,
    subagentId,
    step,
  };
  return { event, toOrder };
}

function toStep(news: Exclude<News, { request: unknown }>): Step {
  const { subagentId } = news;
  switch (news.kind) {
    case 'open':
      return { kind: 'started', replaces: false };
    case 'closed':
      return { kind: 'ended' };
    case 'busy':
      return subagentId ? { kind: 'started', replaces: false } : { kind: 'prompted', isTyped: true };
    case 'idle':
      if (!news.error) return { kind: 'stopped', reply: NO_REPLY, subagents: 0, shells: [] };
      if (news.error === 'MessageAbortedError') return { kind: 'interrupted' };
      return { kind: 'failed', reason: STATUSES.get(news.status ?? 0) ?? ERRORS.get(news.error) ?? 'error' };
    case 'call-started':
    case 'call-ended': {
      const id = nameCall(news);
      const call = { id, fingerprint: id, subagentId, label: labelCall(news.call.tool, news.call.input) };
      return news.kind === 'call-started'
        ? { kind: 'call-started', call }
        : { kind: 'calls-ended', calls: [call], isBatch: false };
    }
    case 'settled':
      return { kind: 'settled', id: news.requestId };
  }
}

function readDialog(news: Extract<News, { request: unknown }>, now: number): { step: Step } & Omit<Reading, 'event'> {
  const requestId = identifier.safeParse(news.request.id).data;
  if (!requestId) return { step: { kind: 'notified' } };
  const read = news.kind === 'permission' ? readPermission : readQuestions;
  const { need, request, encode } = read(news.request, news.session.directory, news.call);
  const sessionId = news.subagentId ?? news.session.id;
  return {
    step: {
      kind: 'asked',
      id: requestId,
      need,
      fingerprint: news.call && nameCall(news),
      // Nothing is kept waiting, so it can stay open for as long as OpenCode's own dialog does.
      request: request && { ...request, id: randomUUID(), arrivedAt: now, lifetimeMs: Infinity },
    },
    toOrder: encode && ((decision) => ({ ...encode(decision), sessionId, requestId })),
  };
}

/** Some providers number their calls afresh in each session. */
const nameCall = ({ subagentId = '', call }: { subagentId?: string; call?: { id: string } }) =>
  `${subagentId} ${call?.id}`;
