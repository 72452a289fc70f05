// The far end of a link: it carries bytes between its own stdin and stdout and the service.
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { execa } from 'execa';
import { hasOtherPids } from '../../hooks/sender.ts';
import { BENEATH_AGENT, linkSocketPath } from '../../link/serve/socket.ts';
import { UserError } from '../../system/errors.ts';
import { runtimePath } from '../../system/paths.ts';
import { askOrFail } from '../ask.ts';
import { ensureService } from '../lifecycle.ts';

/** Agents set these for the commands that they run. The service also looks for a session among our ancestors. */
const AGENT_VARIABLES = ['CLAUDECODE', 'CODEX_THREAD_ID', 'GEMINI_CLI', 'OPENCODE'];
/** This is macOS's limit. Node would silently cut a longer path short. */
const LONGEST_SOCKET_PATH = 103;
const PATIENCE_MS = 10_000;

export async function link({ attach }: { attach?: boolean }): Promise<void> {
  const variable = AGENT_VARIABLES.find((name) => process.env[name]);
  if (variable) throw new UserError(`${BENEATH_AGENT} (${variable} is set)`);
  if (attach) return attachToTmux();
  await ensureService();
  // The service would look at the ancestors of whichever process has our pid outside the sandbox.
  if (hasOtherPids(runtimePath())) throw new UserError('a link is not served from a sandbox with pids of its own');
  const socket = await acceptService();
  process.stdin.pipe(socket).pipe(process.stdout);
  await new Promise((resolve) => socket.on('error', () => {}).on('close', resolve));
  // A desk that has stopped reading would keep this process waiting for its output to drain.
  process.exit(0);
}

async function acceptService(): Promise<Socket> {
  const path = linkSocketPath(process.pid);
  if (Buffer.byteLength(path) > LONGEST_SOCKET_PATH)
    throw new UserError(`${path} is too long for a socket`, 'Set BECKON_RUNTIME_DIR to a shorter folder.');
  rmSync(path, { force: true });
  const server = createServer().listen(path);
  try {
    await once(server, 'listening');
    const [[socket]] = await Promise.all([
      once(server, 'connection', { signal: AbortSignal.timeout(PATIENCE_MS) }),
      askOrFail({ name: 'link', pid: process.pid }).then(({ problem }) => {
        if (problem) throw new UserError(problem);
      }),
    ]);
    return socket;
  } finally {
    server.close();
  }
}

async function attachToTmux(): Promise<void> {
  const [program, ...args] = (await askOrFail({ name: 'attach-argv' })).argv ?? [];
  if (!program) throw new UserError('no desk has asked to go to a pane here');
  const env = { TMUX: undefined, TMUX_PANE: undefined };
  process.exitCode = (await execa(program, args, { stdio: 'inherit', env, reject: false })).exitCode ?? 1;
}
