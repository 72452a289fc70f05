// Only a session's transcript tells an API error from Esc. It is an internal format, so what does not fit is ignored.
import * as z from 'zod';
import { fromSystemTime } from '../../system/clock.ts';
import { readLastRows } from '../shared/schemas.ts';

const TAIL_BYTES = 64 * 1024;

const record = z.object({ type: z.enum(['user', 'gemini', 'error']), timestamp: z.string(), content: z.unknown() });

/** Gemini CLI 0.61 has written the error by the time that AfterAgent runs. */
export async function endsInApiError(transcript: string, since: number): Promise<boolean> {
  const { value: last } = await readLastRows(transcript, TAIL_BYTES, record).next();
  if (last?.type !== 'error' || !String(last.content).startsWith('[API Error')) return false;
  return fromSystemTime(Date.parse(last.timestamp)) >= since;
}
