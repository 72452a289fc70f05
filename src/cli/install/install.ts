import which from 'which';
import type { InstallPlan } from '../../agents/agent-setup.ts';
import { FOLLOW_UPS_FILE } from '../../hooks/installed.ts';
import { currentSettings } from '../../settings/load.ts';
import { applyChanges, assertWritable, backupPath, formatDiff, isChanged } from '../../setup/changes.ts';
import { addPlaces, planPlaces } from '../../setup/places.ts';
import { HOOK_SOURCES, planShareFile, planShareFolder, sharePath } from '../../setup/share-folder.ts';
import { editTmuxConf, findTmuxConf } from '../../setup/tmux-conf.ts';
import { listServersToSetUp } from '../../setup/tmux-servers.ts';
import { dropBackup, type Editor, planAddition } from '../../setup/user-file.ts';
import { abbreviateHome, pluginFolder } from '../../system/paths.ts';
import { isSwitchedOff } from '../../system/runtime/folder.ts';
import { commandLine, quoteWord } from '../../system/self.ts';
import { tmux } from '../../tmux/call.ts';
import { forgetAnnouncements } from '../../tmux/setup/announce.ts';
import { listCandidates } from '../../tmux/setup/keys.ts';
import { applySetup, setupScript } from '../../tmux/setup/setup.ts';
import { start } from '../commands/switches.ts';
import { checkServerConf } from '../doctor/tmux-conf.ts';
import { checkKeys, checkSegment } from '../doctor/tmux-setup.ts';
import { report, say } from '../output.ts';
import { loadSetups, readOptIns } from './agent-setups.ts';
import { type FileEdit, planEdit } from './file-edit.ts';
import { migrateTmuxLine } from './migrate.ts';

type Options = { dryRun?: boolean; print?: boolean; agent?: string[]; followUps?: boolean };

export async function install({ dryRun, print, agent: ids, followUps }: Options): Promise<void> {
  const optIns = readOptIns();
  if (followUps) optIns.followUps = true;
  const setups = await loadSetups();
  const chosen = ids ? setups.filter(({ agent }) => ids.includes(agent.id)) : setups.slice(0, 1);
  const plans = await Promise.all(chosen.map(async ({ agent, setup }) => ({ agent, ...(await setup.plan(optIns)) })));
  // TPM loads the plugin, which needs no line.
  const tmuxConfs = pluginFolder ? [] : [findTmuxConf()];
  if (print) return printSteps(plans, tmuxConfs);

  for (const { agent, edits } of plans) for (const { editor } of edits) addPlaces(agent.id, [editor.path]);
  addPlaces('tmux', tmuxConfs);
  const ownFiles = [...planShareFolder(), ...plans.flatMap(({ ownFiles = [] }) => ownFiles), planPlaces()];
  if (optIns.followUps) ownFiles.push(planShareFile(FOLLOW_UPS_FILE, ''));
  if (!dryRun && ownFiles.some(isChanged)) assertWritable(sharePath());
  const agentEdits = plans.map(({ edits }) => edits.flatMap(({ editor, what }) => planAdding(editor, what)));
  const lineEdits = tmuxConfs.flatMap((path) => planAdding(editTmuxConf(path), 'one line'));
  const migrations = pluginFolder ? [] : migrateTmuxLine();
  const edits = [...agentEdits.flat(), ...lineEdits, ...migrations];
  if (!dryRun) applyChanges([...ownFiles, ...edits.map(({ change }) => change)]);

  if (ownFiles.some(isChanged))
    say(`${dryRun ? 'Would put' : 'Put'} beckon's scripts in ${abbreviateHome(sharePath())}`);
  for (const { change, done } of edits) say(dryRun && isChanged(change) ? formatDiff(change) : done);
  for (const line of plans.flatMap(({ advice }) => advice)) say(line);
  for (const { agent, setup } of setups.slice(1))
    if (!ids && which.sync(agent.id, { nothrow: true }) && !setup.isInstalled())
      say(`${agent.product} is here too. To add it, run: ${commandLine(`install --agent ${agent.id}`)}`);
  if (dryRun) return;

  for (const { editor } of migrations) dropBackup(editor);
  if (isSwitchedOff()) say(`beckon is off. To start it, run: ${commandLine('on')}`);
  else await start();
  for (const [index, { verify }] of plans.entries())
    if (agentEdits[index]?.length) report(await verify(!isSwitchedOff()));
  await setUpRunningServers();
}

function planAdding(editor: Editor, what: string): FileEdit[] {
  const cure = `The file was left alone. Mend that and run \`${commandLine('install')}\` again, or add this to it:`;
  const change = planEdit(planAddition, editor, cure);
  if (!change) {
    say(editor.snippet);
    return [];
  }
  const name = abbreviateHome(editor.path);
  const backup = change.needsBackup && change.before !== undefined ? ` (backup: ${backupPath(name)})` : '';
  return [{ editor, change, done: isChanged(change) ? `Added ${what} to ${name}${backup}` : `${name} is up to date.` }];
}

/** If no server runs, none is started for the checks, since the user's configuration can start programs. */
async function setUpRunningServers(): Promise<void> {
  const settings = currentSettings().tmux;
  const sockets = await listServersToSetUp();
  let lackedFocusEvents = false;
  for (const socket of sockets) {
    lackedFocusEvents ||= (await tmux(socket, ['show-options', '-gv', 'focus-events'])).stdout !== 'on';
    await applySetup(socket, settings);
    if (sockets.length > 1) say(`On the tmux server at ${socket}:`);
    report([...(await checkServerConf(socket)), ...(await checkKeys(socket)), ...(await checkSegment(socket))]);
  }
  if (lackedFocusEvents) say('Detach and attach once, so that your terminal reports its focus.');
  if (sockets.length === 0) {
    forgetAnnouncements();
    const keys = listCandidates('popupKey', settings).join(', ');
    say('No tmux is running, so the keys and the status segment are not checked yet.');
    if (keys) say(`When it starts, beckon takes the first free key of ${keys} for the dashboard, and says so there.`);
  }
  say(`To check the rest and see a page, run this inside tmux: ${commandLine('doctor --page')}`);
}

function printSteps(plans: InstallPlan[], tmuxConfs: string[]): void {
  const folder = quoteWord(sharePath());
  const sources = HOOK_SOURCES.map(quoteWord).join(' ');
  const steps = [
    `Copy the hook's script:\nmkdir -p ${folder} && cp ${sources} ${folder}`,
    ...plans.flatMap(({ ownFiles = [], edits }) => [
      ...ownFiles.map(({ path, after = '' }) => `Save this as ${path}:\n${after.trimEnd()}`),
      ...edits.map(({ editor }) => `Merge this into ${editor.path}:\n${editor.snippet}`),
    ]),
    ...tmuxConfs.map((path) => `Add this to ${path}, above any "# EOF" line:\n${setupScript().trimEnd()}`),
  ];
  say(steps.map((step, index) => `# ${index + 1}. ${step}`).join('\n\n'));
}
