// The keys and the status segment, on a server whose configuration asks for them.
import type { Settings } from '../settings/schema.ts';
import { selfCommand } from '../system/self.ts';
import { escapeFormat, quoteForTmux, silentShell, type TmuxCommand, tmux } from './call.ts';
import { HAS_SEGMENT } from './look.ts';
import { currentSocket, defaultSocket, listSockets } from './sockets.ts';

const SEGMENT = '#{?@beckon_status,#{@beckon_status} ,}';
const SEGMENT_WIDTH = 24;
const NOTE = 'beckon: ';
/** Stands for `#{client_name}` until the rest of the command has been escaped. */
const CLIENT = 'BECKON_CLIENT=@client';

export const POPUP_SIZE = ['-w', '85%', '-h', '70%'];

// The first keeps the user's own value, for `undoSetup`. Focus events must be on before a terminal attaches.
const OPTIONS = [
  ['set-option', '-goqF', '@beckon_focus_events', '#{?focus-events,on,off}'],
  ['set-option', '-g', 'focus-events', 'on'],
  ['set-option', '-g', '@beckon_setup', 'on'],
];

const startCommand = () => silentShell(selfCommand(['start']));

/** What the user's tmux configuration sources. */
export function setupScript(): string {
  const lines = [...OPTIONS, ['run-shell', '-b', startCommand()]].map((command) =>
    command.map((word) => (/^[\w@-]+$/.test(word) ? word : quoteForTmux(word))).join(' '),
  );
  return `# beckon. Its service adds the keys and the status segment.\n${lines.join('\n')}\n`;
}

/** The running servers that the user would expect a change of this file to reach. */
export async function listServersReading(conf: string): Promise<string[]> {
  const sockets = [];
  for (const socket of listSockets()) {
    const { stdout, failure } = await tmux(socket, ['display-message', '-p', '#{config_files}']);
    if (!failure && ([currentSocket(), defaultSocket()].includes(socket) || stdout.includes(conf)))
      sockets.push(socket);
  }
  return sockets;
}

/** Does at once what the script and the service do for a new server. Returns the keys that are the user's. */
export async function applySetup(socket: string, settings: Settings['tmux']): Promise<string[]> {
  const taken = await bindKeys(socket, settings);
  if (settings.segment) await addSegment(socket);
  await tmux(socket, ...OPTIONS, ['run-shell', startCommand()]);
  return taken ?? [];
}

/** Returns the keys that it left alone because the user has bound them, or undefined if tmux did not answer. */
export async function bindKeys(socket: string, settings?: Settings['tmux']): Promise<string[] | undefined> {
  const keys = await listKeys(socket);
  if (!keys) return undefined;
  const { ours, taken } = keys;
  const wanted = settings ? listBindings(settings) : [];
  const unwanted = ours.filter((key) => !wanted.some((binding) => binding.key === key));
  await Promise.all(unwanted.map((key) => tmux(socket, ['unbind-key', '-T', 'prefix', '--', key])));
  const free = wanted.filter(({ key }) => !taken.includes(key));
  // One call each, so that a key which tmux does not know costs no other.
  const results = await Promise.all(
    free.map(({ key, note, command }) =>
      tmux(socket, ['bind-key', '-N', NOTE + note, '-T', 'prefix', '--', key, ...command]),
    ),
  );
  if (results.some(({ timedOut }) => timedOut)) return undefined;
  return wanted.filter((binding) => !free.includes(binding)).map(({ key }) => key);
}

export async function listKeys(socket: string): Promise<{ ours: string[]; taken: string[] } | undefined> {
  // All tables: asking for the prefix table alone fails once `unbind -a` has emptied it.
  const { stdout, failure } = await tmux(socket, ['list-keys']);
  if (failure) return undefined;
  const bindings = [...stdout.matchAll(/^bind-key +(?:-r +)?-T prefix +(?:\\(?=\S))?(\S+) +(.*)$/gm)];
  const keys = (isOurs: boolean) =>
    bindings.flatMap(([, key = '', command = '']) => (command.includes('BECKON_NODE=') === isOurs ? key : []));
  return { ours: keys(true), taken: keys(false) };
}

/** Goes before whatever the user or a theme has there, and widens the field so that nothing of theirs is cut. */
export async function addSegment(socket: string): Promise<void> {
  const { right, length, widened, hasSegment } = await readStatus(socket);
  // A session's own status-right hides the global one from `hasSegment`.
  if (right === undefined || hasSegment || right.includes('@beckon_status')) return;
  const wider = String(length + SEGMENT_WIDTH);
  const widen =
    length === 0 || length === widened
      ? []
      : [setGlobal('status-right-length', wider), setGlobal('@beckon_length', wider)];
  await tmux(socket, setGlobal('status-right', SEGMENT + right), ...widen);
}

export async function removeSegment(socket: string): Promise<void> {
  const { right, length, widened } = await readStatus(socket);
  const commands = [['set-option', '-gu', '@beckon_length']];
  if (right?.includes(SEGMENT)) commands.push(setGlobal('status-right', right.replace(SEGMENT, '')));
  if (length === widened) commands.push(setGlobal('status-right-length', String(length - SEGMENT_WIDTH)));
  await tmux(socket, ...commands);
}

/** Takes back all that `setupScript` and the service did to a running server. */
export async function undoSetup(socket: string): Promise<void> {
  const { stdout: focusEvents } = await tmux(socket, ['show-options', '-gqv', '@beckon_focus_events']);
  await bindKeys(socket);
  await removeSegment(socket);
  const unset = ['@beckon_setup', '@beckon_focus_events', '@beckon_status'].map((name) => ['set-option', '-gu', name]);
  await tmux(socket, ...unset, ...(focusEvents ? [setGlobal('focus-events', focusEvents)] : []));
}

function listBindings({ popupKey, paneKey, nextKey }: Settings['tmux']) {
  const withClient = (format: string) => format.replace(CLIENT, 'BECKON_CLIENT=#{client_name}');
  const inBackground = (args: string[], variables: string[]) => withClient(silentShell(selfCommand(args, variables)));
  // display-popup expands no formats, so run-shell -C does it first.
  const popup = withClient(
    escapeFormat(`display-popup -E ${POPUP_SIZE.join(' ')} ${quoteForTmux(selfCommand([], [CLIENT]))}`),
  );
  const bindings = [
    { key: popupKey, note: 'open the dashboard', command: ['run-shell', '-C', popup] },
    {
      key: paneKey,
      note: 'open or close the pinned pane',
      command: ['run-shell', '-b', `TMUX_PANE=#{pane_id} ${inBackground(['pane'], [])}`],
    },
    {
      key: nextKey,
      note: 'go to the session that needs you',
      command: ['run-shell', '-b', inBackground(['next'], [CLIENT])],
    },
  ];
  return bindings.flatMap(({ key, ...rest }) => (key ? { key, ...rest } : []));
}

async function readStatus(socket: string) {
  const { stdout, failure } = await tmux(
    socket,
    ['display-message', '-p', `#{${HAS_SEGMENT}}`],
    ['display-message', '-p', '#{@beckon_length}'],
    ['show-options', '-gv', 'status-right-length'],
    ['show-options', '-gv', 'status-right'],
  );
  const [segment, widened, length, ...right] = stdout.split('\n');
  return {
    right: failure ? undefined : right.join('\n'),
    hasSegment: segment === '1',
    length: Number(length),
    widened: widened ? Number(widened) : undefined,
  };
}

const setGlobal = (name: string, value: string): TmuxCommand => ['set-option', '-g', '--', name, value];
