import { claudeSettingsPath, type HookEntry, listHookEntries } from '../hooks/installed.ts';
import { loadSettings } from '../settings/load.ts';
import { defaultSettings } from '../settings/schema.ts';
import { editClaudeSettings, formatSnippet } from '../setup/claude-settings.ts';
import { findClaudeVersion } from '../setup/claude-version.ts';
import { HOOK_SOURCES, sharePath, writeShareFolder } from '../setup/share-folder.ts';
import { editTmuxConf, findTmuxConf } from '../setup/tmux-conf.ts';
import { applyChange, backupPath, type Editor, formatDiff, planAddition } from '../setup/user-file.ts';
import { UserError } from '../system/errors.ts';
import { abbreviateHome, claudeFolder, settingsPath } from '../system/paths.ts';
import { isSwitchedOff } from '../system/runtime-folder.ts';
import { quoteWord } from '../system/self.ts';
import { applySetup, listServersReading, setupScript } from '../tmux/setup.ts';
import { complain, say } from './output.ts';
import { start } from './switches.ts';

export async function install({ dryRun, print }: { dryRun?: boolean; print?: boolean }): Promise<void> {
  const version = await findClaudeVersion();
  const entries = listHookEntries(version);
  const claude = editClaudeSettings(claudeSettingsPath(claudeFolder()), entries);
  const tmuxConf = editTmuxConf(findTmuxConf());
  if (print) return printSteps(entries, claude.path, tmuxConf.path);

  if (dryRun) say(`Would keep the hook's script and tmux's set-up in ${abbreviateHome(sharePath())}`);
  else if (writeShareFolder()) say(`Put the hook's script and tmux's set-up in ${abbreviateHome(sharePath())}`);
  addTo(claude, `hooks for ${entries.size} events of Claude Code ${version ?? '2.1'}`, dryRun);
  addTo(tmuxConf, 'one line', dryRun);
  if (!version) say('Claude Code was not found. Once it is, run `beckon install` again for the events that it adds.');
  if (dryRun) return;

  if (isSwitchedOff()) say('beckon is off. To start it, run: beckon on');
  else await start();
  await setUpRunningServers(tmuxConf.path);
}

function addTo(editor: Editor, what: string, isDryRun?: boolean): void {
  const name = abbreviateHome(editor.path);
  try {
    const change = planAddition(editor);
    const hasBackup = change.isFirst && change.before !== undefined;
    const added = `Added ${what} to ${name}${hasBackup ? ` (backup: ${abbreviateHome(backupPath(editor.path))})` : ''}`;
    if (!isDryRun) applyChange(change);
    if (change.before === change.after) say(`${name} is up to date.`);
    else say(isDryRun ? formatDiff(change) : added);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    complain(
      `${error.message}\nThe file was left alone. Mend that and run \`beckon install\` again, or add this to it:`,
    );
    say(editor.snippet);
  }
}

async function setUpRunningServers(tmuxConf: string): Promise<void> {
  const { tmux: settings } = loadSettings(settingsPath()).settings ?? defaultSettings;
  const sockets = await listServersReading(tmuxConf);
  const taken = new Set<string>();
  for (const socket of sockets) for (const key of await applySetup(socket, settings)) taken.add(key);
  if (sockets.length > 0)
    say('Applied it to the running tmux. Detach and attach once, so that your terminal reports its focus.');
  for (const key of taken)
    say(`Left your own binding of ${key}. Choose another key under "tmux" in ${abbreviateHome(settingsPath())}`);
  const { popupKey } = settings;
  if (popupKey && !taken.has(popupKey)) say(`In tmux, the prefix and then ${popupKey} opens the dashboard.`);
}

function printSteps(entries: Map<string, HookEntry>, claudeSettings: string, tmuxConf: string): void {
  const folder = quoteWord(sharePath());
  say("# 1. Copy the hook's script:");
  say(`mkdir -p ${folder} && cp ${HOOK_SOURCES.map(({ path }) => quoteWord(path)).join(' ')} ${folder}\n`);
  say(`# 2. Merge this into ${claudeSettings}:\n${formatSnippet(entries)}\n`);
  say(`# 3. Add this to ${tmuxConf}:\n${setupScript().trimEnd()}`);
}
