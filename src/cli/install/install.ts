import which from 'which';
import type { Agent } from '../../agents/agent.ts';
import type { InstallPlan, OptIns } from '../../agents/agent-setup.ts';
import { FOLLOW_UPS_FILE } from '../../hooks/installed.ts';
import { applyChanges, assertWritable, backupPath, type Change, formatDiff, isChanged } from '../../setup/changes.ts';
import { planPlaces } from '../../setup/places.ts';
import { HOOK_SOURCES, planShareFile, planShareFolder, sharePath } from '../../setup/share-folder.ts';
import { editTmuxConf, findTmuxConf, listConfsToLeave } from '../../setup/tmux-conf.ts';
import { listServersToSetUp } from '../../setup/tmux-servers.ts';
import { dropBackup, type Editor, planAddition, planRemoval } from '../../setup/user-file.ts';
import { UserError } from '../../system/errors.ts';
import { abbreviateHome, pluginFolder } from '../../system/paths.ts';
import { isSwitchedOff } from '../../system/runtime/folder.ts';
import { commandLine, quoteWord } from '../../system/self.ts';
import { tmux } from '../../tmux/call.ts';
import { forgetAnnouncements } from '../../tmux/setup/announce.ts';
import { listCandidates } from '../../tmux/setup/keys.ts';
import { applySetup, setupScript } from '../../tmux/setup/setup.ts';
import { start } from '../commands/switches.ts';
import { report } from '../doctor/report.ts';
import { checkServerConf } from '../doctor/tmux-conf.ts';
import { checkKeys, checkSegment } from '../doctor/tmux-setup.ts';
import { complain, say } from '../output.ts';
import { currentSettings } from '../settings.ts';
import { loadSetups, readOptIns } from './agent-setups.ts';

/** A change to a file of the user's, and what to say once it is made. */
type Step = { change: Change; done: string };

type Options = { dryRun?: boolean; print?: boolean; agent?: string[]; followUps?: boolean };

export async function install({ dryRun, print, agent: ids, followUps }: Options): Promise<void> {
  const optIns = { ...readOptIns(), ...(followUps && { followUps }) };
  const plans = await planAgents(ids, optIns);
  // TPM loads the plugin, which needs no line.
  const tmuxConfs = pluginFolder ? [] : [findTmuxConf()];
  if (print) return printSteps(plans, tmuxConfs[0]);

  const places = plans.map(({ agent, places = [], edits }) => [
    agent.id,
    [...places, ...edits.map(({ editor }) => editor.path)],
  ]);
  const own = [
    ...planShareFolder(),
    ...plans.flatMap(({ ownFiles = [] }) => ownFiles),
    ...(optIns.followUps ? [planShareFile(FOLLOW_UPS_FILE, '')] : []),
    planPlaces({ ...Object.fromEntries(places), tmux: tmuxConfs }),
  ];
  if (!dryRun && own.some(isChanged)) assertWritable(sharePath());
  const agentSteps = plans.map(({ edits }) => edits.flatMap(({ editor, what }) => planAdding(editor, what)));
  const wrongConfs = pluginFolder ? [] : listConfsToLeave().map(editTmuxConf);
  const lineSteps = tmuxConfs.flatMap((path) => planAdding(editTmuxConf(path), 'one line'));
  const steps = [...agentSteps.flat(), ...lineSteps, ...wrongConfs.flatMap(planMovingOut)];
  if (!dryRun) applyChanges([...own, ...steps.map(({ change }) => change)]);

  if (own.some(isChanged)) say(`${dryRun ? 'Would put' : 'Put'} beckon's scripts in ${abbreviateHome(sharePath())}`);
  for (const { change, done } of steps) say(dryRun && isChanged(change) ? formatDiff(change) : done);
  for (const line of plans.flatMap(({ advice = [] }) => advice)) say(line);
  if (!ids) await nameOtherAgents();
  if (dryRun) return;

  for (const editor of wrongConfs) dropBackup(editor);
  if (isSwitchedOff()) say(`beckon is off. To start it, run: ${commandLine('on')}`);
  else await start();
  for (const [index, { verify }] of plans.entries())
    if (agentSteps[index]?.length) report(await verify(!isSwitchedOff()));
  await setUpRunningServers();
}

/** Throws, before anything is changed, if one of them cannot be set up. */
async function planAgents(ids: string[] | undefined, optIns: OptIns): Promise<(InstallPlan & { agent: Agent })[]> {
  const chosen = (await loadSetups()).filter(({ agent }, index) => (ids ? ids.includes(agent.id) : index === 0));
  return Promise.all(chosen.map(async ({ agent, setup }) => ({ agent, ...(await setup.plan(optIns)) })));
}

async function nameOtherAgents(): Promise<void> {
  for (const { agent, setup } of (await loadSetups()).slice(1)) {
    if (!which.sync(agent.id, { nothrow: true }) || setup.isInstalled()) continue;
    say(`${agent.product} is here too. To add it, run: ${commandLine(`install --agent ${agent.id}`)}`);
  }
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

function printSteps(plans: InstallPlan[], tmuxConf: string | undefined): void {
  const folder = quoteWord(sharePath());
  const sources = HOOK_SOURCES.map(({ path }) => quoteWord(path)).join(' ');
  const steps = [
    `Copy the hook's script:\nmkdir -p ${folder} && cp ${sources} ${folder}`,
    ...plans.flatMap(({ ownFiles = [], edits }) => [
      ...ownFiles.map(({ path, after = '' }) => `Save this as ${path}:\n${after.trimEnd()}`),
      ...edits.map(({ editor }) => `Merge this into ${editor.path}:\n${editor.snippet}`),
    ]),
    ...(tmuxConf ? [`Add this to ${tmuxConf}, above any "# EOF" line:\n${setupScript().trimEnd()}`] : []),
  ];
  say(steps.map((step, index) => `# ${index + 1}. ${step}`).join('\n\n'));
}
