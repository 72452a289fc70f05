// A look is one call to tmux that reads all that beckon needs to know about a server.
import type { Client, Server } from '../../state/sight/terminals.ts';
import { tmux } from '../call.ts';
import { LIST_WINDOWS, parseWindows, type Window } from '../pinned/listing.ts';
import { HAS_SEGMENT } from '../setup/segment.ts';
import { defaultSocket } from '../sockets.ts';
import { CLIENT_FIELDS, nameFields, PANE_FIELDS, parseClient, parsePanes } from './listings.ts';

export type Look = {
  server: Omit<Server, 'at'>;
  /** The lines of `show-hooks`. */
  hooks: string[];
  /** Whether the user's configuration asks for beckon's keys and segment. */
  wantsSetup: boolean;
  hasSegment: boolean;
  unreadMarks: string[];
  windowStates: Map<string, string>;
  windows: Window[];
};

const SERVER = ['pid', '@beckon_setup', HAS_SEGMENT, '@beckon_unread', 'client_name'];
const GONE = /no server running|No such file|Connection refused|server exited|lost server/;

const format = (tag: string, names: readonly string[]) => [tag, ...names.map((name) => `#{${name}}`)].join('\t');

/** Resolves to `gone` if there is certainly no server, and to `unsure` if tmux gave no clear answer. */
export async function lookAt(socket: string): Promise<Look | 'gone' | 'unsure'> {
  const { stdout, stderr, failure } = await tmux(
    socket,
    ['display-message', '-p', format('S', SERVER)],
    ['show-hooks', '-g'],
    ['show-hooks', '-gw'],
    ['list-clients', '-F', format('C', CLIENT_FIELDS)],
    ['list-panes', '-a', '-F', format('P', PANE_FIELDS)],
    LIST_WINDOWS,
  );
  const lines = stdout.split('\n');
  const rows = (tag: string) =>
    lines.filter((line) => line.startsWith(`${tag}\t`)).map((line) => line.split('\t').slice(1));
  const [pid, setup, segment, unread = '', latestClient] = rows('S')[0] ?? [];
  // A server that is still reading its configuration has no session, and the lists fail.
  if (!pid || (failure && !/no current target|no sessions/.test(stderr))) return GONE.test(stderr) ? 'gone' : 'unsure';

  // client_activity counts whole seconds, so tmux's own choice of a current client breaks ties.
  const byUse = (a: Client, b: Client) =>
    b.usedAt - a.usedAt || Number(b.name === latestClient) - Number(a.name === latestClient);
  const clients = rows('C')
    .map((row) => parseClient(nameFields(CLIENT_FIELDS, row)))
    .sort(byUse);
  const paneRows = rows('P').map((row) => nameFields(PANE_FIELDS, row));
  return {
    server: {
      pid: Number(pid),
      isDefault: socket === defaultSocket(),
      isUnsure: false,
      panes: parsePanes(paneRows),
      clients,
    },
    hooks: lines.filter((line) => !/^[SCPW]\t/.test(line)),
    wantsSetup: setup === 'on',
    hasSegment: segment === '1',
    unreadMarks: unread.split(' ').filter(Boolean),
    windows: parseWindows(stdout),
    windowStates: new Map(
      paneRows.filter((row) => row['@beckon_state']).map((row) => [row.window_id, row['@beckon_state']]),
    ),
  };
}
