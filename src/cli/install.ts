import { claudeSettingsPath, type HookEntry, listHookEntries } from '../hooks/installed.ts';
import { applyChanges, assertWritable, backupPath, type Change, formatDiff, isChanged } from '../setup/changes.ts';
import { listClaudeSettings } from '../setup/claude-folders.ts';
import { editClaudeSettings, formatSnippet } from '../setup/claude-settings.ts';
import { findClaudeVersion } from '../setup/claude-version.ts';
import { planPlaces } from '../setup/places.ts';
import { HOOK_SOURCES, planShareFolder, sharePath } from '../setup/share-folder.ts';
import { editTmuxConf, findTmuxConf, listConfsToLeave } from '../setup/tmux-conf.ts';
import { listServersToSetUp } from '../setup/tmux-servers.ts';
import { dropBackup, type Editor, planAddition, planRemoval } from '../setup/user-file.ts';
import { UserError } from '../system/errors.ts';
import { abbreviateHome, claudeFolder, pluginFolder } from '../system/paths.ts';
import { isSwitchedOff } from '../system/runtime-folder.ts';
import { commandLine, quoteWord } from '../system/self.ts';
import { forgetAnnouncements } from '../tmux/announce.ts';
import { listCandidates } from '../tmux/keys.ts';
import { applySetup, setupScript } from '../tmux/setup.ts';
import { checkHooks } from './doctor/claude.ts';
import { report } from './doctor/finding.ts';
import { checkServerConf } from './doctor/tmux-conf.ts';
import { checkKeys, checkSegment } from './doctor/tmux-setup.ts';
import { complain, say } from './output.ts';
import { currentSettings } from './settings.ts';
import { start } from './switches.ts';

/** A change to a file of the user's, and what to say once it is made. */
type Step = { change: Change; done: string };

export async function install({ dryRun, print }: { dryRun?: boolean; print?: boolean }): Promise<void> {
  const version = await findClaudeVersion();
  const entries = listHookEntries(version);
  const claude = editClaudeSettings(claudeSettingsPath(claudeFolder()), entries);
  // TPM loads the plugin, which needs no line.
  const tmuxConfs = pluginFolder ? [] : [findTmuxConf()];
  if (print) return printSteps(entries, claude.path, tmuxConfs[0]);

  const own = [...planShareFolder(), planPlaces({ claude: listClaudeSettings(), tmux: tmuxConfs })];
  if (!dryRun && own.some(isChanged)) assertWritable(sharePath());
  const hookSteps = planAdding(claude, `hooks for ${entries.size} events of Claude Code ${version ?? '2.1'}`);
  const wrongConfs = pluginFolder ? [] : listConfsToLeave().map(editTmuxConf);
  const lineSteps = tmuxConfs.flatMap((path) => planAdding(editTmuxConf(path), 'one line'));
  const steps = [...hookSteps, ...lineSteps, ...wrongConfs.flatMap(planMovingOut)];
  if (!dryRun) applyChanges([...own, ...steps.map(({ change }) => change)]);

  if (own.some(isChanged)) say(`${dryRun ? 'Would put' : 'Put'} beckon's scripts in ${abbreviateHome(sharePath())}`);
  for (const { change, done } of steps) say(dryRun && isChanged(change) ? formatDiff(change) : done);
  if (!version)
    say(`Claude Code was not found. Once it is, run \`${commandLine('install')}\` again for the events that it adds.`);
  if (dryRun) return;

  for (const editor of wrongConfs) dropBackup(editor);
  if (isSwitchedOff()) say(`beckon is off. To start it, run: ${commandLine('on')}`);
  else await start();
  if (hookSteps.length > 0) report(await checkHooks(claude.path, version, !isSwitchedOff()));
  await setUpRunningServers();
}

function planAdding(editor: Editor, what: string): Step[] {
  const name = abbreviateHome(editor.path);
  try {
    const change = planAddition(editor);
    const hasBackup = change.needsBackup && change.before !== undefined;
    const added = `Added ${what} to ${name}${hasBackup ? ` (backup: ${abbreviateHome(backupPath(editor.path))})` : ''}`;
    return [{ change, done: isChanged(change) ? added : `${name} is up to date.` }];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const again = `Mend that and run \`${commandLine('install')}\` again`;
    complain(`${error.problem.cause}\nThe file was left alone. ${again}, or add this to it:`);
    say(editor.snippet);
    return [];
  }
}

function planMovingOut(editor: Editor): Step[] {
  try {
    const done = `Took the line out of ${abbreviateHome(editor.path)}, which oh-my-tmux also runs as a script.`;
    return [{ change: planRemoval(editor), done }];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    complain(`${error.problem.cause}\nTake beckon's line out of it by hand: oh-my-tmux runs that file as a script.`);
    return [];
  }
}

/** With no server, the configuration is not loaded to find out: it can start programs. */
async function setUpRunningServers(): Promise<void> {
  const settings = currentSettings().tmux;
  const sockets = await listServersToSetUp();
  for (const socket of sockets) {
    await applySetup(socket, settings);
    if (sockets.length > 1) say(`On the tmux server at ${socket}:`);
    report([...(await checkServerConf(socket)), ...(await checkKeys(socket)), ...(await checkSegment(socket))]);
  }
  if (sockets.length > 0) {
    say('Detach and attach once, so that your terminal reports its focus.');
  } else {
    forgetAnnouncements();
    const keys = listCandidates('popupKey', settings).join(', ');
    say('No tmux is running, so the keys and the status segment are not checked yet.');
    if (keys) say(`When it starts, beckon takes the first free key of ${keys} for the dashboard, and says so there.`);
  }
  say(`To check the rest and see a page, run this inside tmux: ${commandLine('doctor --page')}`);
}

function printSteps(entries: Map<string, HookEntry>, claudeSettings: string, tmuxConf: string | undefined): void {
  const folder = quoteWord(sharePath());
  say("# 1. Copy the hook's script:");
  say(`mkdir -p ${folder} && cp ${HOOK_SOURCES.map(({ path }) => quoteWord(path)).join(' ')} ${folder}\n`);
  say(`# 2. Merge this into ${claudeSettings}:\n${formatSnippet(entries)}`);
  if (tmuxConf) say(`\n# 3. Add this to ${tmuxConf}, above any "# EOF" line:\n${setupScript().trimEnd()}`);
}
