// The messages of a link, a line of JSON each. docs/link-protocol.md describes them.
import * as z from 'zod';
import type { Outcome } from '../../state/views/source.ts';
import { actionSchema, bodySchema, detailSchema } from './bodies.ts';
import { clipped, count, identifier, listOf, milliseconds, schemaOf } from './parts.ts';
import { pageSchema, requestSchema, sessionSchema } from './views.ts';

/** Any change to what crosses a link needs a new one: an older desk would leave a request's new field unshown. */
export const PROTOCOL = 2;

export const PING_MS = 4000;
export const SILENCE_MS = 10_000;
/** An answer or a prompt that is older than this when it arrives is void. */
export const LATEST_MS = 3000;

export const MOST_SESSIONS = 1000;
export const MOST_REQUESTS = 256;
export const MOST_PAGES = 32;
export const MOST_TERMINALS = 8;

/** The far host's first line. It keeps this shape in every version. */
export const helloSchema = z.object({ beckon: count, id: identifier });

const viewsSchema = z.object({
  type: z.literal('views'),
  at: milliseconds,
  /** Only those that are new or have changed. */
  sessions: listOf(sessionSchema, MOST_SESSIONS),
  gone: listOf(identifier, MOST_SESSIONS),
  requests: listOf(requestSchema, MOST_REQUESTS),
  pages: listOf(pageSchema, MOST_PAGES),
  takesAnswers: z.boolean(),
});

/** `at` counts from the start of the link, on the far host's clock. */
export const farMessageSchema = z.discriminatedUnion('type', [
  viewsSchema,
  z.object({ type: z.literal('pong'), at: milliseconds }),
  z.object({ type: z.literal('result'), id: count, value: z.unknown() }),
]);

const sessionKey = identifier;

const callSchema = z.discriminatedUnion('name', [
  z.object({ name: z.literal('detail'), sessionKey }),
  z.object({ name: z.literal('request'), requestId: identifier }),
  z.object({ name: z.literal('preview'), sessionKey }),
  z.object({ name: z.literal('act'), action: actionSchema }),
  z.object({ name: z.literal('prompt'), sessionKey, text: z.string() }),
  /** Gives each terminal of that session's tmux server the title `<mark>-<index>`, for a moment. */
  z.object({ name: z.literal('mark'), sessionKey, mark: z.string().regex(/^[\w-]{1,64}$/) }),
  z.object({ name: z.literal('back'), sessionKey, terminal: count.optional() }),
]);

const problem = clipped().nullable();

export const RESULTS = {
  detail: detailSchema.nullable(),
  request: bodySchema.nullable(),
  preview: clipped(1_000_000),
  act: schemaOf<Outcome>()(z.enum(['done', 'gone', 'changed', 'ignored', 'unknown'])),
  prompt: problem,
  /** How many terminals were marked. */
  mark: count,
  back: problem,
} satisfies Record<Call['name'], z.ZodType>;

const deskSchema = z.object({
  type: z.literal('desk'),
  id: identifier,
  /** Those of this host's requests that a glance in sight is showing. */
  shownRequestIds: listOf(identifier, MOST_REQUESTS),
  hasFocusedView: z.boolean(),
  /** The desk pages the phone, or is quiet. */
  coversPhone: z.boolean(),
});

export const deskMessageSchema = z.discriminatedUnion('type', [
  deskSchema,
  z.object({ type: z.literal('ping') }),
  z.object({ type: z.literal('paged'), causes: listOf(z.string().max(1024), MOST_PAGES) }),
  /** `sentAt` is the far host's own time, as far as the desk can be sure of it. */
  z.object({ type: z.literal('call'), id: count, sentAt: milliseconds, call: callSchema }),
]);

export type Views = z.output<typeof viewsSchema>;
export type FarMessage = z.output<typeof farMessageSchema>;
export type DeskState = Omit<z.output<typeof deskSchema>, 'type'>;
export type DeskMessage = z.output<typeof deskMessageSchema>;
export type Call = z.output<typeof callSchema>;
export type Result<Name extends Call['name']> = z.output<(typeof RESULTS)[Name]>;
