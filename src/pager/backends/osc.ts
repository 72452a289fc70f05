// The terminal's own notifications. They go straight to the client's tty: tmux passes none on from a hidden pane.
import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import type { Client } from '../../state/model.ts';
import type { Backend, Surroundings } from '../page.ts';

export const oscBackend: Backend = {
  async check(surroundings) {
    if (isKitty(clientOf(surroundings))) return undefined;
    return "the terminal's own notifications need iTerm2, Ghostty, WezTerm or kitty, and only kitty can withdraw one";
  },

  async post({ key, title, subtitle, body, hasSound }, surroundings, replaces) {
    const client = clientOf(surroundings);
    if (replaces && replaces !== client.tty)
      await oscBackend.remove({ key, backend: 'osc', handle: replaces }, surroundings).catch(() => {});
    if (!isKitty(client)) {
      write(client.tty, `\x1b]9;${title}: ${subtitle}: ${body}\x1b\\`);
      return undefined;
    }
    // No click report is asked for: tmux would type it into the active pane.
    const sound = hasSound ? '' : `:s=${base64('silent')}`;
    write(
      client.tty,
      kitty(key, `d=0:e=1${sound}`, base64(title)) + kitty(key, 'p=body:e=1', base64(`${subtitle}\n${body}`)),
    );
    return client.tty;
  },

  async remove({ key, handle }) {
    if (handle) write(handle, kitty(key, 'p=close', ''));
  },
};

const isKitty = (client: Client) => /kitty/i.test(client.terminal);
const base64 = (text: string) => Buffer.from(text).toString('base64');
const kitty = (key: string, keys: string, payload: string) =>
  `\x1b]99;i=beckon-${key.replace(/[^\w-]/g, '_')}:${keys};${payload}\x1b\\`;

function clientOf({ client }: Surroundings): Client {
  if (!client) throw new Error('no terminal is attached to tmux');
  return client;
}

/** One short write, so that it is unlikely to land inside one of tmux's own sequences. */
function write(tty: string, sequence: string): void {
  const fd = openSync(tty, constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
  try {
    if (isatty(fd)) writeSync(fd, sequence);
  } finally {
    closeSync(fd);
  }
}
