// Which configuration the running tmux servers read.
import { existsSync, realpathSync } from 'node:fs';
import { tmux } from '../tmux/call.ts';
import { currentSocket, defaultSocket, listSockets } from '../tmux/sockets.ts';
import { listTmuxConfs } from './tmux-conf.ts';

/** The running servers that the user would expect a change of their configuration to reach. */
export async function listServersToSetUp(): Promise<string[]> {
  const sockets = [];
  for (const socket of listSockets()) {
    const files = await listCustomConfs(socket);
    if (files && (files.length === 0 || [currentSocket(), defaultSocket()].includes(socket))) sockets.push(socket);
  }
  return sockets;
}

/** Lists the files that a server was given with -f in place of the usual ones, or undefined if it does not answer. */
export async function listCustomConfs(socket: string): Promise<string[] | undefined> {
  const { stdout, failure } = await tmux(socket, ['display-message', '-p', '#{config_files}']);
  if (failure) return undefined;
  // tmux joins them with commas, which a path may hold too.
  const files = stdout.split(/,(?=\/)/).filter((path) => path && !path.endsWith('/etc/tmux.conf'));
  const usual = listTmuxConfs().flatMap((path) => (existsSync(path) ? [path, realpathSync(path)] : path));
  return files.some((path) => usual.includes(path)) ? [] : files;
}

/** One unknown command or stray brace makes tmux skip a whole file. With -n it parses the file and runs none of it. */
export async function findSyntaxError(socket: string, path: string): Promise<string | undefined> {
  const pattern = path.replace(/[*?[\\]/g, '\\$&');
  const { stdout, stderr, exitCode } = await tmux(socket, ['source-file', '-n', pattern]);
  return exitCode === 1 ? (stdout || stderr).split('\n')[0] : undefined;
}
