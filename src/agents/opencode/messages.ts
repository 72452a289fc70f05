// What beckon's plugin in OpenCode and the service say to each other. The plugin may be of another version.
import * as z from 'zod';
import { directory, fields, identifier, optional, shortText } from '../shared/schemas.ts';

export type { Fields } from '../shared/schemas.ts';

const call = z.object({ id: identifier, tool: identifier, input: fields });

/** `session` is the one that has the row. To OpenCode a subagent is a session too, and `subagentId` is its id. */
const about = z.object({
  session: z.object({
    id: identifier,
    directory,
    title: optional(shortText),
    model: optional(identifier),
    /** The home screen, which is no session yet. */
    isHome: optional(z.boolean()),
  }),
  subagentId: identifier.optional(),
});

const newsSchema = z.discriminatedUnion('kind', [
  about.extend({ kind: z.literal('open'), reply: optional(z.string()) }),
  about.extend({ kind: z.literal(['closed', 'busy']) }),
  about.extend({
    kind: z.literal('idle'),
    reply: optional(z.string()),
    /** The name of the error that ended the turn, and the API's status code. */
    error: optional(z.string()),
    status: optional(z.number()),
  }),
  about.extend({ kind: z.literal(['call-started', 'call-ended']), call }),
  /** `request` is OpenCode's own, unchanged. */
  about.extend({ kind: z.literal(['permission', 'question']), request: fields, call: optional(call) }),
  about.extend({ kind: z.literal('settled'), requestId: identifier }),
]);

export const messageSchema = z.discriminatedUnion('kind', [
  newsSchema,
  /** Forget all that this process has told. */
  z.object({ kind: z.literal('reset') }),
  /** It waits for one order, which must repeat the token. */
  z.object({ kind: z.literal('listen'), token: identifier }),
  z.object({ kind: z.literal('result'), orderId: identifier, problem: shortText.optional() }),
]);

export type News = z.infer<typeof newsSchema>;
export type ToolCall = z.infer<typeof call>;

export type Answer =
  | { kind: 'permission'; reply: 'once' | 'always' | 'reject'; message?: string }
  | { kind: 'question'; answers: string[][] };

export type Order = { sessionId: string } & ((Answer & { requestId: string }) | { kind: 'prompt'; text: string });
