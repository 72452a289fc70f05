// Tells the user, once, which keys beckon has bound. Before a server has read their configuration nobody can know.
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { attempt } from '../../system/errors.ts';
import { runtimePath } from '../../system/paths.ts';
import { escapeFormat, tmux } from '../call.ts';
import { type BoundKey, describeKeys } from './keys.ts';

const SHOWN_MS = '6000';

/** It holds a line for each set of keys that the user has been told. */
const recordPath = () => runtimePath('announced');

/** Resolves to whether the user now knows. */
export async function announceKeys(socket: string, keys: BoundKey[]): Promise<boolean> {
  if (keys.length === 0 || wasAnnounced(keys)) return true;
  const wasShown = await showMessage(socket, formatMessage(keys));
  if (wasShown) noteAnnounced(keys);
  return wasShown;
}

/** Resolves to whether tmux took it. It goes to the client that was used last: 3.2 cannot be told which. */
export async function showMessage(socket: string | undefined, text: string): Promise<boolean> {
  // display-message also expands strftime's codes.
  const format = escapeFormat(text).replaceAll('%', '%%');
  return !(await tmux(socket, ['display-message', '-d', SHOWN_MS, format])).failure;
}

/** If this cannot be written, as on a full disk, the user is told again. */
export function noteAnnounced(keys: BoundKey[]): void {
  attempt(() => {
    if (!wasAnnounced(keys)) appendFileSync(recordPath(), `${formatMessage(keys)}\n`, { mode: 0o600 });
  });
}

export function forgetAnnouncements(): void {
  rmSync(recordPath(), { force: true });
}

const wasAnnounced = (keys: BoundKey[]) =>
  existsSync(recordPath()) && readFileSync(recordPath(), 'utf8').split('\n').includes(formatMessage(keys));

function formatMessage(keys: BoundKey[]): string {
  const unbound = keys.find(({ key }) => !key);
  if (unbound)
    return `beckon: could not bind ${unbound.wanted}. Choose another key for tmux.${unbound.role} in its settings`;
  return `beckon: prefix then ${describeKeys(keys)}`;
}
