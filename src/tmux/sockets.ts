import { once } from 'node:events';
import { readdirSync, realpathSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';

/** tmux resolves its folder, which matters on macOS, where /tmp is a link. */
function socketFolder(): string | undefined {
  try {
    return join(realpathSync(process.env.TMUX_TMPDIR || '/tmp'), `tmux-${process.getuid?.()}`);
  } catch {
    return undefined;
  }
}

export function defaultSocket(): string | undefined {
  const folder = socketFolder();
  return folder && join(folder, 'default');
}

/** The server of this terminal, or else the default one. */
export const currentSocket = () => /^(.*),\d+,-?\d+$/s.exec(process.env.TMUX ?? '')?.[1] ?? defaultSocket();

/** This terminal's server, and the user's default and `-L` ones, dead ones included. */
export function listSockets(): string[] {
  return [...new Set([currentSocket() ?? [], listFolder()].flat())];
}

/** An older tmux says of a newer server that it has exited, so only the socket can tell. */
export async function isListening(socket: string): Promise<boolean> {
  if (!socket) return false;
  const connection = connect({ path: socket });
  try {
    await once(connection, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    connection.destroy();
  }
}

function listFolder(): string[] {
  const folder = socketFolder();
  try {
    return folder
      ? readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
          entry.isSocket() ? join(folder, entry.name) : [],
        )
      : [];
  } catch {
    return [];
  }
}
