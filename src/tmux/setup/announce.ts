// Tells the user once which keys beckon has bound. They are known only after a server has read its configuration.
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { attempt } from '../../system/errors.ts';
import { runtimePath } from '../../system/paths.ts';
import { escapeFormat, tmux } from '../call.ts';
import { type BoundKey, describeKeys } from './keys.ts';

const SHOWN_MS = '6000';

/** This file has a line for each announcement that has been made. */
const recordPath = () => runtimePath('announced');

/** Resolves to false if the message still has to be shown. */
export async function announceKeys(socket: string, keys: BoundKey[]): Promise<boolean> {
  if (keys.length === 0 || wasAnnounced(keys)) return true;
  const wasShown = await showMessage(socket, formatMessage(keys));
  if (wasShown) noteAnnounced(keys);
  return wasShown;
}

/** Resolves to whether tmux accepted it. It goes to the client used last, since tmux 3.2 cannot be told which. */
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
