import { appendFileSync, renameSync, statSync } from 'node:fs';
import { runtimePath } from './paths.ts';

const LOG_LIMIT_BYTES = 128 * 1024;

/** Appends to the bounded error log. Callers pass fixed words and codes, never session content. */
export function log(message: string): void {
  const path = runtimePath('log');
  try {
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LOG_LIMIT_BYTES) renameSync(path, `${path}.old`);
    appendFileSync(path, `${new Date().toISOString()} ${message}\n`, { mode: 0o600 });
  } catch {
    // A full disk or a deleted folder must not take the service down.
  }
}

/** Logs where an unexpected error came from. Its message is left out, since it may quote a payload. */
export function logFault(activity: string, error: unknown): void {
  if (!(error instanceof Error)) {
    log(`${activity} failed`);
    return;
  }
  const frames =
    error.stack?.slice(error.stack.indexOf(error.message) + error.message.length).match(/^ +at .*/gm) ?? [];
  const code = 'code' in error ? ` ${error.code}` : '';
  log(`${activity} failed: ${error.name}${code} ${frames.slice(0, 3).join('').replace(/ +/g, ' ')}`);
}
