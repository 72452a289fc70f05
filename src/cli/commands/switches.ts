import { rmSync, writeFileSync } from 'node:fs';
import { ensureRuntimeFolder, offSwitchPath } from '../../system/runtime/folder.ts';
import { commandLine } from '../../system/self.ts';
import { endService, ensureService } from '../lifecycle.ts';
import { say, warn } from '../output.ts';

export async function start(): Promise<void> {
  const { pid, isNew, settingsProblem } = await ensureService();
  if (settingsProblem) warn(settingsProblem);
  say(`The service ${isNew ? 'has started' : 'is already running'} (pid ${pid}).`);
}

export async function stop(): Promise<void> {
  say((await endService('SIGTERM')) ? 'The service has stopped.' : 'The service was not running.');
}

export async function restart(): Promise<void> {
  await endService('SIGHUP');
  const { pid, settingsProblem } = await ensureService();
  if (settingsProblem) warn(settingsProblem);
  say(`The service has restarted (pid ${pid}).`);
}

export async function off(): Promise<void> {
  ensureRuntimeFolder();
  writeFileSync(offSwitchPath(), '');
  await endService('SIGTERM');
  say(`beckon is off until you run: ${commandLine('on')}`);
}

export async function on(): Promise<void> {
  rmSync(offSwitchPath(), { force: true });
  await start();
}
