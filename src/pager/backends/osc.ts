// The terminal's own notifications. They go straight to the client's tty: tmux passes none on from a hidden pane.
import type { Client } from '../../state/sight/terminals.ts';
import type { Backend, Surroundings } from '../page.ts';
import { type ClientTty, writeToClient } from './client-tty.ts';

/** Ghostty 1.3.1 cuts a body at this byte, and drops it if that leaves half a character. */
const OSC_9_BYTES = 255;
/** This leaves most of those bytes for the body. */
const SUBTITLE_BYTES = 90;
/** In base64 this is 2,048 bytes, which is kitty's limit for a chunk. */
const KITTY_BYTES = 1536;

const UNKNOWN_TERMINAL = {
  cause: 'this terminal is not known to show notifications, so a page may go nowhere',
  cure: 'Use iTerm2, Ghostty, WezTerm or kitty, or set pages.backend or ntfy in the settings.',
};
const NESTED = {
  cause: 'this client runs inside another tmux, which drops a page unless it passes it through',
  cure: 'In the outer tmux, run: tmux set -g allow-passthrough all (before 3.4: on, and keep this pane in sight)',
};

export const oscBackend: Backend = {
  async check(surroundings) {
    const client = terminalOf(surroundings);
    const unknown = hasNotifications(client) ? undefined : UNKNOWN_TERMINAL;
    return { proof: 'none', withdraws: isKitty(client), shortcoming: isNested(client) ? NESTED : unknown };
  },

  async post({ key, title, subtitle, body, hasSound }, surroundings, replaces) {
    const client = terminalOf(surroundings);
    const target = { tty: client.tty, pid: client.pid, isNested: isNested(client) };
    const handle = isKitty(client) ? formatHandle(target) : undefined;
    if (replaces && replaces !== handle)
      await oscBackend.remove({ key, backend: 'osc', handle: replaces }, surroundings).catch(() => {});
    // No click report is asked for: tmux would type it into the active pane.
    const sequences = handle
      ? [
          kitty(key, `d=0:e=1${hasSound ? '' : `:s=${base64('silent')}`}`, base64(title)),
          kitty(key, 'p=body:e=1', base64(clipBytes(`${subtitle}\n${body}`, KITTY_BYTES))),
        ]
      : [`\x1b]9;${clipBytes(`${title}: ${clipBytes(subtitle, SUBTITLE_BYTES)}: ${body}`, OSC_9_BYTES)}\x1b\\`];
    if (!(await send(target, sequences))) throw new Error('its terminal has detached');
    return handle;
  },

  async remove({ key, handle }) {
    const target = handle && parseHandle(handle);
    // A terminal that has detached is out of reach for good.
    if (target) await send(target, [kitty(key, 'p=close', '')]);
  },
};

export const hasNotifications = ({ terminal }: Client) => /iterm|ghostty|wezterm|kitty/i.test(terminal);

type Target = ClientTty & { isNested: boolean };

const isKitty = ({ terminal }: Client) => /kitty/i.test(terminal);

/** An outer tmux gives its name when asked for the terminal's version, whatever TERM it sets. */
function isNested({ terminal }: Client): boolean {
  const [term = '', program] = terminal.split(' ');
  return (program || term).startsWith('tmux');
}

const base64 = (text: string) => Buffer.from(text).toString('base64');
const kitty = (key: string, keys: string, payload: string) =>
  `\x1b]99;i=beckon-${key.replace(/[^\w-]/g, '_')}:${keys};${payload}\x1b\\`;
const passThrough = (sequence: string) => `\x1bPtmux;${sequence.replaceAll('\x1b', '\x1b\x1b')}\x1b\\`;

const send = (target: Target, sequences: string[]) =>
  writeToClient(target, (target.isNested ? sequences.map(passThrough) : sequences).join(''));

const formatHandle = ({ tty, pid, isNested }: Target) => `${tty} ${pid}${isNested ? ' nested' : ''}`;

function parseHandle(handle: string): Target | undefined {
  const [tty, pid, nested] = handle.split(' ');
  return tty && pid ? { tty, pid: Number(pid), isNested: Boolean(nested) } : undefined;
}

function terminalOf({ client, terminal }: Surroundings): Client {
  if (terminal) return terminal;
  throw new Error(
    client ? 'a client in control mode (tmux -CC) takes no notifications' : 'no terminal is attached to tmux',
  );
}

function clipBytes(text: string, limit: number): string {
  if (Buffer.byteLength(text) <= limit) return text;
  let kept = '';
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (Buffer.byteLength(`${kept}${segment}…`) > limit) break;
    kept += segment;
  }
  return `${kept}…`;
}
