import { setTimeout as sleep } from 'node:timers/promises';
import { loadSettings } from '../../settings/load.ts';
import { defaultSettings } from '../../settings/schema.ts';
import { settingsPath } from '../../system/paths.ts';
import { run } from '../../system/run.ts';
import { tmux } from '../../tmux/call.ts';
import { type Look, lookAt } from '../../tmux/look.ts';
import { listHiddenNudges, listMissingNudges } from '../../tmux/nudges.ts';
import { listKeys } from '../../tmux/setup.ts';
import { currentSocket } from '../../tmux/sockets.ts';
import { type Finding, failure, note, ok, RUN_INSTALL } from './finding.ts';

const OLDEST = 3.2;

export async function checkTmux(isServiceRunning: boolean): Promise<Finding[]> {
  const { stdout: version } = await run(['tmux', '-V']);
  if (!version || Number(/\d+\.\d+/.exec(version)?.[0]) < OLDEST)
    return [failure('tmux', version ? `${version} is too old` : 'not found', `Install tmux ${OLDEST} or later.`)];
  const socket = currentSocket() ?? '';
  const look = await lookOnceSettled(socket, isServiceRunning);
  if (look === 'gone')
    return [note('tmux', `${version}, with no server running`, 'Run `beckon doctor` inside tmux to check the rest.')];
  if (look === 'unsure')
    return [failure('tmux', 'its server does not answer', 'If tmux was upgraded, restart its server.')];
  const ours = isServiceRunning ? [await checkHooks(socket, look), await checkKeys(socket, look)] : [];
  return [ok('tmux', version), await checkFocusEvents(socket), ...ours];
}

/** The service has just been told to look, and may still be setting its hooks again. */
async function lookOnceSettled(socket: string, isServiceRunning: boolean) {
  for (let tries = isServiceRunning ? 5 : 0; ; tries--) {
    const look = await lookAt(socket);
    if (tries === 0 || typeof look === 'string' || listMissingNudges(look.hooks).length === 0) return look;
    await sleep(200);
  }
}

async function checkFocusEvents(socket: string): Promise<Finding> {
  const { stdout } = await tmux(socket, ['show-options', '-gv', 'focus-events']);
  if (stdout === 'on') return ok('focus events', 'on');
  return failure(
    'focus events',
    'off, so a terminal in the background counts as looked at',
    `${RUN_INSTALL}, then detach and attach.`,
  );
}

async function checkHooks(socket: string, { hooks, server }: Look): Promise<Finding> {
  const missing = listMissingNudges(hooks);
  if (missing.length > 0)
    return failure('tmux hooks', `${missing.length} of beckon's are missing`, 'Run `beckon start` inside tmux.');
  const sessions = new Set(
    [...server.panes.values()].flatMap(({ places }) => places.map(({ sessionId }) => sessionId)),
  );
  const { stdout } = await tmux(socket, ...[...sessions].map((id) => ['show-hooks', '-t', id]));
  const hidden = listHiddenNudges(stdout.split('\n'));
  if (hidden.length === 0) return ok('tmux hooks', 'set');
  return note(
    'tmux hooks',
    `a session's own ${hidden.join(', ')} hides beckon's, so pages clear up to 2 s late`,
    'Set yours with set-hook -g.',
  );
}

async function checkKeys(socket: string, { wantsSetup }: Look): Promise<Finding> {
  if (!wantsSetup) return note('tmux keys', "this server has neither beckon's keys nor its segment", RUN_INSTALL);
  const { popupKey, paneKey, nextKey } = (loadSettings(settingsPath()).settings ?? defaultSettings).tmux;
  const ours = (await listKeys(socket))?.ours;
  if (!ours) return failure('tmux keys', 'tmux did not list them', 'Run `beckon doctor` again.');
  const lacking = [popupKey, paneKey, nextKey].filter((key) => key && !ours.includes(key));
  if (lacking.length === 0) return ok('tmux keys', ours.join(' ') || 'none, as the settings ask');
  return note(
    'tmux keys',
    `${lacking.join(' ')} is your own, or unknown to tmux`,
    'Choose another under "tmux" in the settings.',
  );
}
