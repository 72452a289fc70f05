// Checks tmux, and that its server and the service reach each other.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Finding, failure, note, ok, runBeckon, unproven } from '../../setup/finding.ts';
import { pluginFolder } from '../../system/paths.ts';
import { commandLine, quoteWord } from '../../system/self.ts';
import { findTmuxVersion, tmux } from '../../tmux/call.ts';
import { parseLayout } from '../../tmux/pinned/layout.ts';
import { currentSocket, isListening } from '../../tmux/sockets.ts';
import { type Look, lookAt } from '../../tmux/watch/look.ts';
import { listHiddenNudges, listMissingNudges } from '../../tmux/watch/nudges.ts';
import { askOrFail } from '../ask.ts';
import { checkLine, checkServerConf } from './tmux-conf.ts';
import { checkKeys, checkSegment } from './tmux-setup.ts';

const OLDEST = 3.2;
const MOST_TRIES = 6;

export async function checkTmux(isServiceRunning: boolean): Promise<Finding[]> {
  const version = await findTmuxVersion();
  if (!version || Number(/\d+\.\d+/.exec(version)?.[0]) < OLDEST)
    return [failure('tmux', version ? `${version} is too old` : 'not found', `Install tmux ${OLDEST} or later.`)];
  const socket = currentSocket() ?? '';
  const look = await lookAt(socket);
  if (look === 'gone' && !(await isListening(socket))) {
    const cause = `${version} has no server running, so its links were not tried`;
    return [unproven('tmux', cause, `Run this inside tmux: ${commandLine('doctor')}`), ...checkLine(false)];
  }
  if (typeof look === 'string') {
    const cure = 'Put the tmux that started the server first on the PATH, or restart the server.';
    return [failure('tmux', `${version} gets no answer from the server, which may be of another version`, cure)];
  }
  const findings = [ok('tmux', version), ...checkLine(look.wantsSetup), ...(await checkServerConf(socket))];
  findings.push(await checkFocusEvents(socket), ...checkLayouts(look, version));
  return isServiceRunning ? [...findings, ...(await checkWithService(socket, version, look.wantsSetup))] : findings;
}

async function checkWithService(socket: string, version: string, wantsSetup: boolean): Promise<Finding[]> {
  const { tmuxVersion, canRunItself } = await askOrFail({ name: 'environment' });
  const hooks = await retry(() => checkHooks(socket));
  if (hooks.some(({ level }) => level === 'failure') && tmuxVersion !== version) {
    const has = tmuxVersion ? `${tmuxVersion}, which cannot talk to this server` : 'no tmux';
    return [failure('tmux hooks', `the service's PATH has ${has}`, runBeckon('restart'))];
  }
  const node = canRunItself ? [] : [failure('node', 'keys and clicks run a Node that has gone', runBeckon('restart'))];
  const checkSetup = async () => [...(await checkKeys(socket)), ...(await checkSegment(socket))];
  if (wantsSetup) return [...node, ...hooks, ...(await retry(checkSetup))];
  const cure = pluginFolder ? `Run: ${quoteWord(`${pluginFolder}/beckon.tmux`)}` : runBeckon('install');
  return [...node, ...hooks, note('tmux keys', "this server has neither beckon's keys nor its segment", cure)];
}

/** Repeats a check that fails, since the service may still be putting its hooks, keys and segment back. */
async function retry(check: () => Promise<Finding[]>): Promise<Finding[]> {
  for (let tries = 1; ; tries++) {
    const findings = await check();
    if (tries === MOST_TRIES || findings.every(({ level }) => level === 'ok')) return findings;
    await sleep(200);
  }
}

async function checkFocusEvents(socket: string): Promise<Finding> {
  const { stdout } = await tmux(socket, ['show-options', '-gv', 'focus-events']);
  if (stdout === 'on') return ok('focus events', 'on');
  const cure = 'Run `tmux set -g focus-events on`, then detach and attach. Keep your tmux.conf from turning them off.';
  return failure('focus events', 'off, so a terminal in the background counts as looked at', cure);
}

/** tmux has changed their form before. */
function checkLayouts({ windows }: Look, version: string): Finding[] {
  if (windows.length === 0 || windows.some(({ layout }) => parseLayout(layout))) return [];
  const cause = `beckon cannot read the layouts of ${version}, so closing the pane may leave the others uneven`;
  return [note('pinned pane', cause, 'Upgrade beckon, or use the popup.')];
}

async function checkHooks(socket: string): Promise<Finding[]> {
  const look = await lookAt(socket);
  if (typeof look === 'string' || listMissingNudges(look.hooks).length > 0)
    return [failure('tmux hooks', "beckon's are missing", `Run this inside tmux: ${commandLine('start')}`)];
  const places = [...look.server.panes.values()].flatMap((pane) => pane.places);
  const findings = [];
  for (const [id, name] of new Map(places.map(({ sessionId, sessionName }) => [sessionId, sessionName]))) {
    const { stdout } = await tmux(socket, ['show-hooks', '-t', id]);
    for (const hook of listHiddenNudges(stdout.split('\n'))) {
      const cure = `Set yours with set-hook -ga instead, and run: tmux set-hook -u -t ${quoteWord(id)} ${hook}`;
      findings.push(note('tmux hooks', `${name} has its own ${hook}, which hides beckon's, so pages clear late`, cure));
    }
  }
  return findings.length > 0 ? findings : [ok('tmux hooks', 'set')];
}
