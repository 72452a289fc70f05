// A session's transcript. It is an internal format, so what does not fit is ignored.
import { basename, join } from 'node:path';
import * as z from 'zod';
import type { Recollection } from '../agent.ts';
import { fields, identifier, optional, readLastRows } from '../shared/schemas.ts';
import { needOf } from './tools.ts';

const TAIL_BYTES = 256 * 1024;

const block = z.object({
  text: optional(z.string()),
  id: optional(z.string()),
  name: optional(identifier),
  input: optional(fields),
  tool_use_id: optional(z.string()),
});

const row = z.object({
  type: z.enum(['assistant', 'user']),
  isSidechain: z.literal(false).optional(),
  message: z.object({ model: optional(identifier), content: z.array(block).catch([]) }),
});

export function transcriptPath(configFolder: string, directory: string, sessionId: string): string {
  return join(configFolder, 'projects', directory.replace(/[^a-z\d]/gi, '-'), `${basename(sessionId)}.jsonl`);
}

/** An older Claude Code does not put the reply in its Stop hook. */
export function createReplyReader(transcript: string | undefined) {
  return transcript ? async () => (await recallSession(transcript)).lastReply : undefined;
}

/** The last thing that Claude said, and its oldest call that has no result yet. Only the file's tail is read. */
export async function recallSession(transcript: string): Promise<Recollection> {
  const found: Recollection = {};
  const answered = new Set<string | undefined>();
  let isPastTheTurn = false;
  for await (const { type, message } of readLastRows(transcript, TAIL_BYTES, row)) {
    for (const { id, name, input, tool_use_id } of message.content) {
      answered.add(tool_use_id);
      if (name && input && !answered.has(id) && !isPastTheTurn) found.need = needOf(name, input);
    }
    isPastTheTurn ||= type === 'user' && !message.content.some(({ tool_use_id }) => tool_use_id);
    if (type === 'user') continue;
    if (message.model) found.figures ??= { model: message.model };
    found.lastReply = message.content.flatMap(({ text }) => text ?? []).join('\n\n');
    if (found.lastReply) break;
  }
  return found;
}
