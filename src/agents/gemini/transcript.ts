// A session's transcript, which alone tells an API error from Esc. It is an internal format: what does not fit is ignored.
import * as z from 'zod';
import { parseJson } from '../../hooks/json.ts';
import { fromSystemTime } from '../../system/clock.ts';
import { readTail } from '../../system/files/file-tail.ts';

const TAIL_BYTES = 64 * 1024;

const record = z.object({ type: z.enum(['user', 'gemini', 'error']), timestamp: z.string(), content: z.unknown() });

/** Gemini CLI 0.61 has written the error by the time that AfterAgent runs. */
export async function endsInApiError(transcript: string, since: number): Promise<boolean> {
  for (const line of (await readTail(transcript, TAIL_BYTES)).split('\n').reverse()) {
    const json = parseJson(Buffer.from(line));
    const last = json.problem === undefined ? record.safeParse(json.value).data : undefined;
    if (!last) continue;
    const isApiError = last.type === 'error' && String(last.content).startsWith('[API Error');
    return isApiError && fromSystemTime(Date.parse(last.timestamp)) >= since;
  }
  return false;
}
