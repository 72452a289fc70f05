import { open, stat } from 'node:fs/promises';
import * as z from 'zod';
import { parseJson } from './json.ts';

const TAIL_BYTES = 256 * 1024;

const assistantLine = z.object({
  type: z.literal('assistant'),
  isSidechain: z.literal(false).optional(),
  message: z.object({ content: z.array(z.object({ text: z.string().optional() })) }),
});

/** The last thing that Claude said, for clients whose Stop does not carry it. Only the file's tail is read. */
export async function readLastReply(transcript: string): Promise<string | undefined> {
  const tail = await readTail(transcript).catch(() => '');
  for (const line of tail.split('\n').reverse()) {
    const json = parseJson(Buffer.from(line));
    const blocks = json.problem === undefined ? assistantLine.safeParse(json.value).data?.message.content : undefined;
    const text = blocks?.flatMap((block) => block.text ?? []).join(' ');
    if (text) return text;
  }
  return undefined;
}

async function readTail(path: string): Promise<string> {
  const stats = await stat(path);
  if (!stats.isFile()) return '';
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(
      Buffer.alloc(TAIL_BYTES),
      0,
      TAIL_BYTES,
      Math.max(0, stats.size - TAIL_BYTES),
    );
    return buffer.toString('utf8', 0, bytesRead);
  } finally {
    await file.close();
  }
}
