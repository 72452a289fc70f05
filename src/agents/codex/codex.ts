// Follows Codex's hooks, daemons and panes. Until a hook has come there is no connection, timer or process.
import { mentionsHook } from '../../hooks/installed.ts';
import { logFault } from '../../system/log.ts';
import { readTmuxServer } from '../../tmux/environment.ts';
import type { Agent, Parsed, WatchContext, Watcher } from '../agent.ts';
import { processId, readJson } from '../shared/schemas.ts';
import { createDaemon, type Daemon } from './daemon/daemon.ts';
import type { Client } from './daemon/thread.ts';
import { CODEX, findInDaemon } from './events.ts';
import { codexFolder, hooksPath } from './folder.ts';
import { createConversations } from './hooks/conversations.ts';
import { dropPassingQuestions } from './hooks/passing-questions.ts';
import { isForUs, payloadSchema } from './hooks/payload.ts';
import { watchDialogs } from './panes/dialogs.ts';
import { findEarlierSessions } from './panes/earlier-sessions.ts';
import { watchPanes } from './panes/placement.ts';
import { watchPlans } from './panes/plans.ts';
import { readLastTurn } from './transcript.ts';

export const agent: Agent = {
  ...CODEX,
  product: 'Codex',
  watch,
  loadSetup: async () => (await import('./setup/setup.ts')).setup,
};

function watch(context: WatchContext): Watcher {
  /** By config folder. */
  const daemons = new Map<string, Daemon>();
  const listDaemons = () => [...daemons.values()];
  const findThread = (id: string) => listDaemons().flatMap((daemon) => daemon.find(id) ?? [])[0];
  const listThreadIds = (sessionId: string) => listDaemons().flatMap((daemon) => daemon.listThreadIds(sessionId));
  const panes = watchPanes(context, listThreadIds, () => [...daemons.keys()]);
  const dialogs = watchDialogs(context, (session, title) =>
    conversations.find(session.id, session.origin.pid)?.turnEnd.readTitle(session, title),
  );
  const plans = watchPlans(context, readPlan);
  const client: Client = { findPane: panes.search, offerPlan: plans.offer };
  const conversations = createConversations(context, {
    daemonOf,
    findThread,
    offerPlan: plans.offer,
    onChange: reportFolders,
  });

  function parse(bytes: Buffer, variables: Record<string, string>, now: number): Parsed {
    const { data, problem } = readJson(bytes, payloadSchema);
    const pid = processId.safeParse(variables.PARENT_PID).data;
    const payload = data && pid && isForUs(data, variables) && conversations.joinSideToMain(data, pid);
    const conversation = payload && conversations.recognise(payload, variables, pid);
    if (!conversation) return { problem };
    const { read, sessionId, daemon } = conversation;
    daemon?.connect();
    const parsed = read(payload, now);
    if (!daemon || !parsed.event) return parsed;
    const mayHaveMoved = payload.hook_event_name === 'UserPromptSubmit' || !findInDaemon(context, sessionId);
    if (mayHaveMoved) panes.search(sessionId, readTmuxServer(variables)?.socket);
    return parsed;
  }

  /** Lists the sessions of a folder that an earlier service knew of. */
  async function recover(folder: string): Promise<void> {
    daemonOf(folder).connect();
    for await (const { about, pid, transcript, turn } of findEarlierSessions(context, folder)) {
      const { turnEnd } = conversations.add({ sessionId: about.sessionId, pid, folder, origin: about.origin });
      turnEnd.transcript = transcript;
      context.report({ ...about, happening: { kind: 'started', pastTurn: turn.end }, lastReply: turn.reply });
      if (!turn.end) void turnEnd.check();
    }
  }

  async function readPlan(sessionId: string): Promise<string | undefined> {
    const conversation = conversations.list().find((each) => each.sessionId === sessionId);
    const transcript = conversation?.turnEnd.transcript ?? findThread(sessionId)?.transcript;
    return transcript && context.mayReadTranscripts() ? (await readLastTurn(transcript))?.plan : undefined;
  }

  function follow(): void {
    for (const session of context.listSessions())
      if (session.turn.phase === 'ended') dropPassingQuestions(context, session);
    dialogs.follow();
    plans.follow();
  }

  function daemonOf(folder: string): Daemon {
    const daemon = daemons.get(folder) ?? createDaemon(folder, context, client, reportDaemons);
    daemons.set(folder, daemon);
    return daemon;
  }

  function reportDaemons(): void {
    reportFolders();
    context.report({ type: 'controls-changed' });
  }

  /** The next service looks for sessions only in these. */
  function reportFolders(): void {
    const joined = [...daemons.keys()].filter((folder) => daemonOf(folder).isConnected());
    const alone = conversations.list().flatMap(({ folder, daemon }) => (daemon ? [] : folder));
    context.report({ type: 'folders', folders: [...new Set([...joined, ...alone])] });
  }

  for (const folder of context.folders) recover(folder).catch((error) => logFault('finding Codex’s sessions', error));
  return {
    parse,
    tend: conversations.tend,
    follow,
    controlsOf: ({ id }) => findThread(id)?.controls ?? {},
    seemsInstalled: () => [codexFolder(), ...daemons.keys()].map(hooksPath).some(mentionsHook),
    close() {
      for (const part of [panes, dialogs, plans, conversations, ...daemons.values()]) part.close();
    },
  };
}
