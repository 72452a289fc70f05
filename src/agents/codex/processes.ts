// Codex's processes. No payload or variable says whether a hook was run by a client or by a server.
import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { run } from '../../system/run.ts';

/** A `server` is the daemon, or an editor's own. Its environment is that of whichever client started it. */
export type Role = 'client' | 'exec' | 'server';

/**
 * Returns undefined if the process has gone. It blocks, once for each session, because a hook's reply depends on it.
 * If `ps` fails it returns `server`, since then no pane is trusted and no hook is held.
 */
export function findRole(pid: number): Role | undefined {
  const ps = ['-ww', '-o', 'tty=', '-o', 'command=', '-p', String(pid)];
  const { stdout, error } = spawnSync('ps', ps, { encoding: 'utf8', timeout: 1000 });
  if (error) return 'server';
  return stdout.trim() ? roleOf(stdout.trim()) : undefined;
}

/** `ps` drops quotes, so any of these words may be part of a prompt. */
export function roleOf(ttyAndCommand: string): Role {
  const words = ttyAndCommand.split(/\s+/);
  if (words.includes('app-server') && (ttyAndCommand.startsWith('?') || words.includes('--listen'))) return 'server';
  return words.includes('exec') || words.includes('e') ? 'exec' : 'client';
}

/** The pid of the Codex on this terminal. */
export async function findClient(tty: string): Promise<number | undefined> {
  const { stdout } = await run(['ps', '-ww', '-o', 'pid=', '-o', 'comm=', '-t', tty.replace(/^\/dev\//, '')]);
  const rows = [...stdout.matchAll(/^ *(\d+) +(.*)$/gm)];
  const client = rows.find(([, , program = '']) => basename(program).startsWith('codex'));
  return client && Number(client[1]);
}
