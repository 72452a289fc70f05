// A session's transcript. It is an internal format, so what does not fit is ignored.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import * as z from 'zod';

const MARK = '"type":"turn_context"';
const TAILS = [256 * 1024, 16 * 1024 * 1024];

const turnContext = z.object({ payload: z.object({ approvals_reviewer: z.string() }) });

/** Who is asked in the latest turn: `user`, or an automatic reviewer. No hook tells, and flags override the config. */
export function readReviewer(transcript: string): string | undefined {
  try {
    const stats = statSync(transcript);
    for (const size of stats.isFile() ? TAILS : []) {
      const tail = readTailSync(transcript, stats.size, size);
      const at = tail.lastIndexOf(MARK);
      if (at < 0) continue;
      const line = tail.toString('utf8', tail.lastIndexOf('\n', at) + 1, tail.indexOf('\n', at));
      return turnContext.parse(JSON.parse(line)).payload.approvals_reviewer;
    }
  } catch {
    // The file is missing, or that line is not complete.
  }
  return undefined;
}

function readTailSync(path: string, fileSize: number, size: number): Buffer {
  const tail = Buffer.alloc(Math.min(size, fileSize));
  const file = openSync(path, 'r');
  try {
    readSync(file, tail, 0, tail.length, fileSize - tail.length);
    return tail;
  } finally {
    closeSync(file);
  }
}
