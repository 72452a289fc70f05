import type * as z from 'zod';
import type { channelMessage } from '../prompts/channel-messages.ts';
import type { Claude } from './api.ts';

type Prompt = { sessionId: string; text: string };
/** An order with no prompt only asks whether the mod is alive. */
type Order = { id: string; prompt?: Prompt };

const CHANNEL = ['/bin/sh', '-c', 'exec /bin/sh "$HOME/.local/share/beckon/channel.sh" "$0"'];
/** A new value tells the service that the mod was loaded again, and has forgotten its orders. */
const load = crypto.randomUUID();

/** Rejects if the pipe closes with no order. */
export async function readOrder($: Claude): Promise<Order> {
  let line = '';
  const input = encode({ kind: 'listen', load });
  for await (const { stream, text } of $.process.spawn({ argv: [...CHANNEL, 'listen'], cwd: '/', input }))
    if (stream === 'stdout') line += text;
  return JSON.parse(line);
}

export async function carryOut($: Claude, { id, prompt }: Order): Promise<void> {
  const problem =
    prompt && (await submit($, prompt).catch((error: Error) => `Claude Code refused it: ${error.message}`));
  await $.process.run([...CHANNEL, 'tell'], { cwd: '/', stdin: encode({ kind: 'done', id, problem }) });
}

/** Resolves when the prompt's turn begins, or to why it will not. */
async function submit($: Claude, { sessionId, text }: Prompt): Promise<string | undefined> {
  if ((await $.session.id()) !== sessionId) return 'That session has ended.';
  const { drop } = await $.prompt.submit({ text, asUser: true });
  return drop === undefined ? undefined : `Claude Code dropped it: ${drop}`;
}

const encode = (message: z.infer<typeof channelMessage>) => JSON.stringify(message);
