// Follows Codex's hooks, daemons and panes. Until a hook has come there is no connection, timer or process.
import { mentionsHook } from '../../hooks/installed.ts';
import type { Origin } from '../../state/sessions/vocabulary.ts';
import { isAlive } from '../../system/signal.ts';
import { readTmuxServer } from '../../tmux/environment.ts';
import type { Agent, Parsed, WatchContext, Watcher } from '../agent.ts';
import { eventAbout, readOrigin } from '../shared/events.ts';
import { processId, readJson } from '../shared/schemas.ts';
import { createDaemon, type Daemon } from './daemon/daemon.ts';
import { CODEX, findInDaemon } from './events.ts';
import { codexFolder, folderOfHook, hooksPath } from './folder.ts';
import { createHookReader, type HookReader } from './hooks/conversation.ts';
import { watchDialogs } from './hooks/dialogs.ts';
import { isForUs, type Payload, payloadSchema } from './hooks/payload.ts';
import { watchPanes } from './panes.ts';
import { findRole } from './processes.ts';

/** A session in the process that runs its hooks. */
type Conversation = { read: HookReader; sessionId: string; pid: number; daemon?: Daemon };

export const agent: Agent = {
  ...CODEX,
  product: 'Codex',
  watch,
  loadSetup: async () => (await import('./setup/setup.ts')).setup,
};

function watch(context: WatchContext): Watcher {
  /** By config folder. */
  const daemons = new Map<string, Daemon>();
  const conversations = new Map<string, Conversation>();
  const listDaemons = () => [...daemons.values()];
  const panes = watchPanes(context, (sessionId) => listDaemons().flatMap((each) => each.listThreadIds(sessionId)));
  const dialogs = watchDialogs(context);

  function parse(bytes: Buffer, variables: Record<string, string>, now: number): Parsed {
    const { data: payload, problem } = readJson(bytes, payloadSchema);
    const conversation = payload && isForUs(payload, variables) && recognise(payload, variables);
    if (!conversation) return { problem };
    const { read, sessionId, daemon } = conversation;
    daemon?.connect();
    const parsed = read(payload, now);
    if (!daemon || !parsed.event) return parsed;
    const mayHaveMoved = payload.hook_event_name === 'UserPromptSubmit' || !findInDaemon(context, sessionId);
    if (mayHaveMoved) panes.search(sessionId, readTmuxServer(variables)?.socket);
    return parsed;
  }

  function recognise(payload: Payload, variables: Record<string, string>): Conversation | undefined {
    const pid = processId.safeParse(variables.PARENT_PID).data;
    const key = `${payload.session_id} ${pid}`;
    const role = pid && !conversations.has(key) && findRole(pid);
    if (!role) return conversations.get(key);
    const daemon = role === 'server' ? daemonOf(folderOfHook(variables)) : undefined;
    // `codex exec` never asks for permission, which tells it from a client whose prompt has the word "exec".
    const isHeadless = role === 'exec' && (payload.permission_mode ?? 'bypassPermissions') === 'bypassPermissions';
    const origin: Origin = isHeadless ? { kind: 'headless', pid } : readOrigin(variables, pid);
    const read = createHookReader(context, daemon ? { kind: 'terminal' } : origin, daemon);
    conversations.set(key, { read, sessionId: payload.session_id, pid, daemon });
    return conversations.get(key);
  }

  /** Ends the sessions of a server that was killed, since that runs no hook. */
  function tend(): void {
    const listed = new Set(context.listSessions().map(({ id }) => id));
    for (const [key, { sessionId, pid, daemon }] of conversations) {
      if (listed.has(sessionId) && isAlive(pid)) continue;
      conversations.delete(key);
      const session = daemon && !daemon.find(sessionId) && findInDaemon(context, sessionId);
      if (session) context.report(eventAbout(session, { kind: 'ended' }));
    }
  }

  function daemonOf(folder: string): Daemon {
    const daemon = daemons.get(folder) ?? createDaemon(folder, context, panes.search, reportDaemons);
    daemons.set(folder, daemon);
    return daemon;
  }

  function reportDaemons(): void {
    const folders = [...daemons.keys()].filter((folder) => daemonOf(folder).isConnected());
    context.report({ type: 'folders', folders });
    context.report({ type: 'controls-changed' });
  }

  for (const folder of context.folders) daemonOf(folder).connect();
  return {
    parse,
    tend,
    follow: dialogs.follow,
    controlsOf: ({ id }) => listDaemons().flatMap((daemon) => daemon.find(id) ?? [])[0]?.controls ?? {},
    seemsInstalled: () => [codexFolder(), ...daemons.keys()].map(hooksPath).some(mentionsHook),
    close() {
      for (const part of [panes, dialogs, ...daemons.values()]) part.close();
    },
  };
}
