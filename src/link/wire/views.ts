// The views of state/source.ts, as they cross a link.
import * as z from 'zod';
import {
  type Page,
  type RequestView,
  SESSION_STATES,
  type SessionView,
  type Status,
} from '../../state/views/source.ts';
import { clipped, count, identifier, listOf, milliseconds, schemaOf } from './parts.ts';

/** The desk names the host itself. */
export type SentSession = Omit<SessionView, 'host' | 'isLost'>;
export type SentRequest = RequestView & { ageMs: number };
/** A far tmux's ids would name other windows on the desk. */
export type SentPage = Omit<Page, 'tmux'>;

const text = clipped();

const status = schemaOf<Status>()(
  z.object({
    verb: text.optional(),
    object: clipped(400),
    // Without them a label is cut like any other text.
    parts: listOf(clipped(80), 24).optional().catch(undefined).optional(),
    clock: z.enum(['running', 'ago']).optional(),
  }),
);

export const sessionSchema = schemaOf<SentSession>()(
  z.object({
    key: identifier,
    id: identifier,
    agent: clipped(40),
    agentId: clipped(40),
    model: clipped(80).optional(),
    project: text,
    name: text.optional(),
    repo: text.optional(),
    branch: text.optional(),
    folder: clipped(400),
    place: text.optional(),
    paneId: clipped(20).optional(),
    state: z.enum(SESSION_STATES),
    status,
    ageMs: milliseconds,
    turn: z.object({ ms: milliseconds, isRunning: z.boolean() }).optional(),
    unread: z.boolean(),
    asksYou: z.boolean(),
    isCurrent: z.boolean(),
    detailVersion: text.optional(),
    can: z.object({ goBack: z.boolean(), preview: z.boolean(), markRead: z.boolean(), prompt: z.boolean() }),
    advice: z.object({ form: text.optional(), prompt: text.optional() }).optional(),
  }),
);

export const requestSchema = schemaOf<SentRequest>()(
  z.object({
    id: identifier,
    sessionKey: identifier,
    isSubagent: z.boolean(),
    status,
    showOnly: text.optional(),
    deniesOthers: count.optional(),
    ageMs: milliseconds,
  }),
);

export const pageSchema = schemaOf<SentPage>()(
  z.object({
    // It becomes a notifier's argument, and is stored so that the page can be withdrawn.
    key: z.string().regex(/^[\w@%-]{1,64}$/),
    cause: z.string().max(1024),
    title: text,
    subtitle: clipped(400),
    body: clipped(1000),
    urgent: z.boolean(),
    hasSound: z.boolean(),
    sessionId: identifier,
  }),
);
