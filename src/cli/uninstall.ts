import { claudeSettingsPath, listHookEntries } from '../hooks/installed.ts';
import { editClaudeSettings } from '../setup/claude-settings.ts';
import { removeShareFolder, sharePath } from '../setup/share-folder.ts';
import { editTmuxConf, listTmuxConfs } from '../setup/tmux-conf.ts';
import { applyChange, backupPath, dropBackup, type Editor, formatDiff, planRemoval } from '../setup/user-file.ts';
import { UserError } from '../system/errors.ts';
import { abbreviateHome, claudeFolder } from '../system/paths.ts';
import { removeRuntimeFolder } from '../system/runtime-folder.ts';
import { undoSetup } from '../tmux/setup.ts';
import { listSockets } from '../tmux/sockets.ts';
import { endService } from './lifecycle.ts';
import { complain, say } from './output.ts';

export async function uninstall({ dryRun }: { dryRun?: boolean }): Promise<void> {
  const claude = editClaudeSettings(claudeSettingsPath(claudeFolder()), listHookEntries());
  for (const editor of [claude, ...listTmuxConfs().map(editTmuxConf)]) removeFrom(editor, dryRun);
  if (dryRun) return;

  if (removeShareFolder()) say(`Removed ${abbreviateHome(sharePath())}`);
  if (await endService('SIGTERM')) say('Stopped the service.');
  for (const socket of listSockets()) await undoSetup(socket);
  removeRuntimeFolder();
  if (!process.exitCode)
    say('beckon is out of Claude Code and tmux. To remove it too, run: npm uninstall -g tmux-beckon');
}

function removeFrom(editor: Editor, isDryRun?: boolean): void {
  const name = abbreviateHome(editor.path);
  try {
    const change = planRemoval(editor);
    if (change.before === change.after) return;
    if (isDryRun) {
      say(formatDiff(change));
      return;
    }
    applyChange(change);
    const backup = dropBackup(editor, change.after)
      ? ` (an older copy is left: ${abbreviateHome(backupPath(editor.path))})`
      : '';
    say(
      change.after === undefined ? `Removed ${name}, which held nothing else.` : `Took beckon out of ${name}${backup}`,
    );
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    complain(
      `${error.message}\nThe file was left alone. Any of beckon's lines in it now do nothing; take them out by hand.`,
    );
  }
}
