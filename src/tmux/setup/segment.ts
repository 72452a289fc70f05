// Puts beckon's segment into the global status-right, and into that of each tmux session which sets its own.
import { type TmuxCommand, tmux } from '../call.ts';

const SEGMENT = '#{?@beckon_status,#{@beckon_status} ,}';
const SEGMENT_WIDTH = 24;
const GLOBAL = ['-g'];
const END = 'beckon-end-of-value';
const PROBE = '[beckon probe]';

/** Inside `#{…}`, this is 1 if either end of the status line has the segment. */
export const HAS_SEGMENT = 'm:*@beckon_status*,#{status-left}#{status-right}';

export type TmuxSession = { id: string; name: string };

export type Hindrance = 'status-off' | 'not-drawn' | 'absent';
type Hindered = TmuxSession & { why: Hindrance };

/** Puts the segment before the user's own status-right, and widens the field so that none of theirs is cut. */
export async function addSegment(socket: string): Promise<void> {
  await addTo(socket, GLOBAL);
  for (const { id, hasSegment } of await listSessions(socket)) if (!hasSegment) await addTo(socket, ['-t', id]);
}

export async function removeSegment(socket: string): Promise<void> {
  const scopes = [GLOBAL, ...(await listSessions(socket)).map(({ id }) => ['-t', id])];
  for (const scope of scopes) {
    const { right, length, widened } = await readStatus(socket, scope);
    const commands = widened ? [['set-option', '-u', ...scope, '@beckon_length']] : [];
    if (right?.includes(SEGMENT)) commands.push(set(scope, 'status-right', right.replace(SEGMENT, '')));
    if (widened && length === widened) commands.push(set(scope, 'status-right-length', length - SEGMENT_WIDTH));
    if (commands.length > 0) await tmux(socket, ...commands);
  }
}

/** Sets a marker, expands the status lines and unsets it, all in one call so that the marker is never drawn. */
export async function listSessionsWithoutSegment(socket: string): Promise<Hindered[]> {
  const found: Hindered[] = [];
  for (const { id, name, lines, hasSegment } of await listSessions(socket)) {
    const formats = Array.from({ length: lines }, (_, index) => `#{T:status-format[${index}]}`);
    const { stdout } = await tmux(
      socket,
      set(['-t', id], '@beckon_status', PROBE),
      ['display-message', '-p', '-t', `${id}:`, ` ${formats.join('')}`],
      ['set-option', '-u', '-t', id, '@beckon_status'],
    );
    if (stdout.includes(PROBE)) continue;
    if (lines === 0) found.push({ id, name, why: 'status-off' });
    else found.push({ id, name, why: hasSegment ? 'not-drawn' : 'absent' });
  }
  return found;
}

async function addTo(socket: string, scope: string[]): Promise<void> {
  const { left, right, length, widened } = await readStatus(socket, scope);
  if (right === undefined || `${left}${right}`.includes('@beckon_status')) return;
  // A theme may have loaded since that read, so where possible tmux adds the segment to the current value itself.
  const target = scope === GLOBAL ? await findGlobalTarget(socket) : scope;
  const mustWiden = length > 0 && length !== widened;
  const wider = length + SEGMENT_WIDTH;
  const widen = mustWiden ? [set(scope, 'status-right-length', wider), set(scope, '@beckon_length', wider)] : [];
  const commands = target ? joinInTmux(target, mustWiden) : [set(scope, 'status-right', SEGMENT + right), ...widen];
  await tmux(socket, ...commands);
}

/** Adds nothing if another process of beckon has just done the same. */
function joinInTmux(scope: string[], mustWiden: boolean): TmuxCommand[] {
  const expand = ['-F', ...scope];
  const isAdded = '#{m:*@beckon_status*,#{status-right}}';
  const widen = [
    set(expand, 'status-right-length', `#{e|+:#{status-right-length},#{?${isAdded},0,${SEGMENT_WIDTH}}}`),
    set(expand, '@beckon_length', '#{status-right-length}'),
  ];
  return [
    ...(mustWiden ? widen : []),
    set(GLOBAL, '@beckon_segment', SEGMENT),
    set(expand, 'status-right', `#{?${isAdded},,#{@beckon_segment}}#{status-right}`),
    ['set-option', '-gu', '@beckon_segment'],
  ];
}

/** A format reads a session's options before the global ones, so it needs a target that sets none, if there is one. */
async function findGlobalTarget(socket: string): Promise<string[] | undefined> {
  const sessions = await listSessions(socket);
  for (const { id } of sessions) {
    const { right, length } = await readStatus(socket, ['-t', id]);
    if (right === undefined && !length) return [...GLOBAL, '-t', id];
  }
  return sessions.length === 0 ? GLOBAL : undefined;
}

async function listSessions(socket: string) {
  const format = `#{session_id} #{status} #{${HAS_SEGMENT}} #{session_name}`;
  const { stdout } = await tmux(socket, ['list-sessions', '-F', format]);
  return [...stdout.matchAll(/^(\$\d+) (\w+) (\d) (.*)$/gm)].map(([, id = '', status, segment, name = '']) => ({
    id,
    name,
    lines: status === 'on' ? 1 : Number(status) || 0,
    hasSegment: segment === '1',
  }));
}

/** Reads the options that are set in this scope itself, not inherited ones. An unset length reads as zero. */
async function readStatus(socket: string, scope: string[]) {
  const names = ['status-left', 'status-right', 'status-right-length', '@beckon_length'];
  const commands = names.flatMap((name) => [
    ['show-options', '-qv', ...scope, name],
    ['display-message', '-p', END],
  ]);
  const { stdout, failure } = await tmux(socket, ...commands);
  const values = failure ? [] : `${stdout}\n`.split(`${END}\n`);
  const [left, right, length, widened] = values.map((value) => (value ? value.slice(0, -1) : undefined));
  return { left, right, length: Number(length ?? 0), widened: Number(widened ?? 0) };
}

function set(scope: string[], name: string, value: string | number): TmuxCommand {
  return ['set-option', ...scope, '--', name, String(value)];
}
