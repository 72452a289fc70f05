import { existsSync } from 'node:fs';
import { applyChanges, assertWritable, backupPath, type Change, formatDiff, isChanged } from '../../setup/changes.ts';
import { PLACES_FILE } from '../../setup/places.ts';
import { removeShareFolder, sharePath } from '../../setup/share-folder.ts';
import { editTmuxConf, listConfsWithLine } from '../../setup/tmux-conf.ts';
import { dropBackup, type Editor, planRemoval } from '../../setup/user-file.ts';
import { UserError } from '../../system/errors.ts';
import { abbreviateHome, pluginFolder } from '../../system/paths.ts';
import { removeRuntimeFolder } from '../../system/runtime/folder.ts';
import { undoSetup } from '../../tmux/setup/setup.ts';
import { listSockets } from '../../tmux/sockets.ts';
import { endService } from '../lifecycle.ts';
import { complain, say } from '../output.ts';
import { loadSetups } from './agent-setups.ts';

type Step = { editor: Editor; change: Change };

const LAST_STEP = pluginFolder
  ? 'take its @plugin line out of your tmux configuration, or the next tmux starts it again.'
  : 'run: npm uninstall -g tmux-beckon';

export async function uninstall({ dryRun }: { dryRun?: boolean }): Promise<void> {
  if (!dryRun && existsSync(sharePath())) assertWritable(sharePath());
  const setups = await loadSetups();
  const products = setups.flatMap(({ agent, setup }, index) =>
    index === 0 || setup.isInstalled() ? agent.product : [],
  );
  const advice = dryRun ? [] : await Promise.all(setups.map(({ setup }) => setup.prepareUninstall?.() ?? []));
  const steps = [
    ...setups.flatMap(({ setup }) => setup.listEditors()),
    ...listConfsWithLine().map(editTmuxConf),
  ].flatMap(planRemoving);
  if (dryRun) {
    for (const { change } of steps) say(formatDiff(change));
    return;
  }
  applyChanges(steps.map(({ change }) => change));
  for (const step of steps) finishStep(step);
  for (const line of advice.flat()) say(line);

  // The record stays while a file is left, so that the next uninstall finds it.
  const isWhole = !process.exitCode;
  if (removeShareFolder({ except: isWhole ? undefined : PLACES_FILE }))
    say(`Removed beckon's scripts from ${abbreviateHome(sharePath())}`);
  if (await endService('SIGTERM')) say('Stopped the service.');
  for (const socket of listSockets()) await undoSetup(socket);
  removeRuntimeFolder();
  if (isWhole) say(`beckon is out of ${products.join(', ')} and tmux. To remove it too, ${LAST_STEP}`);
}

function planRemoving(editor: Editor): Step[] {
  try {
    const change = planRemoval(editor);
    return isChanged(change) ? [{ editor, change }] : [];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    complain(
      `${error.problem.cause}\nThe file was left alone, and any of beckon's lines in it now do nothing. ` +
        'Mend that and uninstall again, or take them out by hand.',
    );
    return [];
  }
}

function finishStep({ editor, change }: Step): void {
  const name = abbreviateHome(editor.path);
  const backup = dropBackup(editor) ? ` (an older copy is left: ${abbreviateHome(backupPath(editor.path))})` : '';
  say(change.after === undefined ? `Removed ${name}, which held nothing else.` : `Took beckon out of ${name}${backup}`);
}
