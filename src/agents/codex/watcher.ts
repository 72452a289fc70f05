// Codex's hooks, daemons and panes. Until a hook has come there is no connection, timer or process.
import { mentionsHook } from '../../hooks/installed.ts';
import { parseJson } from '../../hooks/json.ts';
import type { Session, State } from '../../state/sessions/model.ts';
import type { Origin } from '../../state/sight/terminals.ts';
import { isAlive } from '../../system/signal.ts';
import { readTmuxServer } from '../../tmux/environment.ts';
import type { Parsed, WatchContext, Watcher } from '../agent.ts';
import { processId } from '../shared/fields.ts';
import { readOrigin } from '../shared/origin.ts';
import { Daemon } from './daemon/daemon.ts';
import { CODEX, createEvent, findInDaemon, listSessions, subjectOf } from './events.ts';
import { codexFolder, folderOfHook, hooksPath } from './folder.ts';
import { Conversation } from './hooks/conversation.ts';
import { Dialogs } from './hooks/dialogs.ts';
import { isForUs, type Payload, payloadSchema } from './hooks/payload.ts';
import { Panes } from './panes.ts';
import { findRole } from './processes.ts';

type Heard = { conversation: Conversation; sessionId: string; pid: number; daemon?: Daemon };

export class CodexWatcher implements Watcher {
  readonly #context: WatchContext;
  readonly #panes: Panes;
  readonly #dialogs: Dialogs;
  /** By config folder. */
  readonly #daemons = new Map<string, Daemon>();
  readonly #heard = new Map<string, Heard>();

  constructor(context: WatchContext) {
    this.#context = context;
    this.#panes = new Panes(context, (sessionId) =>
      this.#listDaemons().flatMap((each) => each.listThreadIds(sessionId)),
    );
    this.#dialogs = new Dialogs(context);
    for (const folder of context.folders) this.#daemonOf(folder).connect();
  }

  parse(bytes: Buffer, variables: Record<string, string>, now: number): Parsed {
    const json = parseJson(bytes);
    if (json.problem !== undefined) return { problem: json.problem };
    const { data: payload } = payloadSchema.safeParse(json.value);
    const heard = payload && isForUs(payload, variables) && this.#recognise(payload, variables);
    if (!heard) return {};
    heard.daemon?.connect();
    const parsed = heard.conversation.parse(payload, now);
    const isNews =
      !findInDaemon(this.#context.getState(), heard.sessionId) || payload.hook_event_name === 'UserPromptSubmit';
    if (heard.daemon && parsed.event && isNews) this.#panes.search(heard.sessionId, readTmuxServer(variables)?.socket);
    return parsed;
  }

  /** A server that is killed runs no hook. */
  tend(): void {
    for (const [key, { sessionId, pid, daemon }] of this.#heard) {
      const state = this.#context.getState();
      if (listSessions(state).some(({ id }) => id === sessionId) && isAlive(pid)) continue;
      this.#heard.delete(key);
      const session = daemon && !daemon.find(sessionId) && findInDaemon(state, sessionId);
      if (session) this.#context.report({ event: createEvent(subjectOf(session), { kind: 'ended' }) });
    }
  }

  follow(state: State): void {
    this.#dialogs.follow(state);
  }

  seemsInstalled(): boolean {
    return [codexFolder(), ...this.#daemons.keys()].map(hooksPath).some(mentionsHook);
  }

  async prompt({ id }: Session, text: string, gone: AbortSignal): Promise<string | undefined> {
    const [thread] = this.#listDaemons().flatMap((daemon) => daemon.find(id) ?? []);
    return thread ? thread.prompt(text, gone) : 'Codex’s daemon no longer has that session.';
  }

  close(): void {
    this.#panes.close();
    this.#dialogs.close();
    for (const daemon of this.#listDaemons()) daemon.close();
  }

  #recognise(payload: Payload, variables: Record<string, string>): Heard | undefined {
    const pid = processId.safeParse(variables.PARENT_PID).data;
    const key = `${payload.session_id} ${pid}`;
    const role = pid && !this.#heard.has(key) && findRole(pid);
    if (!role) return this.#heard.get(key);
    const daemon = role === 'server' ? this.#daemonOf(folderOfHook(variables)) : undefined;
    // `codex exec` never asks, which tells it from a client whose prompt has that word.
    const isHeadless = role === 'exec' && (payload.permission_mode ?? 'bypassPermissions') === 'bypassPermissions';
    const origin: Origin = isHeadless ? { kind: 'headless', pid } : readOrigin(variables, pid);
    const conversation = new Conversation(this.#context, daemon ? { kind: 'terminal' } : origin, daemon);
    this.#heard.set(key, { conversation, sessionId: payload.session_id, pid, daemon });
    return this.#heard.get(key);
  }

  #daemonOf(folder: string): Daemon {
    const daemon = this.#daemons.get(folder) ?? new Daemon(folder, this.#context, this.#panes, () => this.#publish());
    this.#daemons.set(folder, daemon);
    return daemon;
  }

  #publish(): void {
    const channels = this.#listDaemons().flatMap((daemon) =>
      daemon.listSessionIds().map((sessionId) => ({ sessionId })),
    );
    this.#context.dispatch({ type: 'prompt-channels', agentId: CODEX.id, channels });
    const folders = [...this.#daemons].flatMap(([folder, { isConnected }]) => (isConnected ? folder : []));
    this.#context.onFolders(folders);
  }

  #listDaemons(): Daemon[] {
    return [...this.#daemons.values()];
  }
}
