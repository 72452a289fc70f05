// Follows Codex's hooks, daemons and panes. Until a hook has come there is no connection, timer or process.
import { mentionsHook } from '../../hooks/installed.ts';
import type { Origin } from '../../state/sessions/vocabulary.ts';
import { isAlive } from '../../system/signal.ts';
import { readTmuxServer } from '../../tmux/environment.ts';
import type { Controls, Parsed, SessionRef, WatchContext, Watcher } from '../agent.ts';
import { eventAbout, readOrigin } from '../shared/events.ts';
import { processId, readJson } from '../shared/schemas.ts';
import { Daemon } from './daemon/daemon.ts';
import { findInDaemon } from './events.ts';
import { codexFolder, folderOfHook, hooksPath } from './folder.ts';
import { Conversation } from './hooks/conversation.ts';
import { watchDialogs } from './hooks/dialogs.ts';
import { isForUs, type Payload, payloadSchema } from './hooks/payload.ts';
import { Panes } from './panes.ts';
import { findRole } from './processes.ts';

/** A session in the process that runs its hooks. */
type Heard = { conversation: Conversation; sessionId: string; pid: number; daemon?: Daemon };

export class CodexWatcher implements Watcher {
  readonly #context: WatchContext;
  readonly #panes: Panes;
  readonly #dialogs: ReturnType<typeof watchDialogs>;
  /** By config folder. */
  readonly #daemons = new Map<string, Daemon>();
  readonly #heard = new Map<string, Heard>();

  constructor(context: WatchContext) {
    this.#context = context;
    this.#panes = new Panes(context, (sessionId) =>
      this.#listDaemons().flatMap((each) => each.listThreadIds(sessionId)),
    );
    this.#dialogs = watchDialogs(context);
    for (const folder of context.folders) this.#daemonOf(folder).connect();
  }

  parse(bytes: Buffer, variables: Record<string, string>, now: number): Parsed {
    const { data: payload, problem } = readJson(bytes, payloadSchema);
    const heard = payload && isForUs(payload, variables) && this.#recognise(payload, variables);
    if (!heard) return { problem };
    heard.daemon?.connect();
    const parsed = heard.conversation.parse(payload, now);
    if (!heard.daemon || !parsed.event) return parsed;
    const mayHaveMoved =
      payload.hook_event_name === 'UserPromptSubmit' || !findInDaemon(this.#context, heard.sessionId);
    if (mayHaveMoved) this.#panes.search(heard.sessionId, readTmuxServer(variables)?.socket);
    return parsed;
  }

  /** Ends the sessions of a server that was killed, since that runs no hook. */
  tend(): void {
    const listed = new Set(this.#context.listSessions().map(({ id }) => id));
    for (const [key, { sessionId, pid, daemon }] of this.#heard) {
      if (listed.has(sessionId) && isAlive(pid)) continue;
      this.#heard.delete(key);
      const session = daemon && !daemon.find(sessionId) && findInDaemon(this.#context, sessionId);
      if (session) this.#context.report(eventAbout(session, { kind: 'ended' }));
    }
  }

  follow(): void {
    this.#dialogs.follow();
  }

  seemsInstalled(): boolean {
    return [codexFolder(), ...this.#daemons.keys()].map(hooksPath).some(mentionsHook);
  }

  controlsOf({ id }: SessionRef): Partial<Controls> {
    const [thread] = this.#listDaemons().flatMap((daemon) => daemon.find(id) ?? []);
    return thread?.controls ?? {};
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
    const daemon =
      this.#daemons.get(folder) ?? new Daemon(folder, this.#context, this.#panes, () => this.#reportDaemons());
    this.#daemons.set(folder, daemon);
    return daemon;
  }

  #reportDaemons(): void {
    const folders = [...this.#daemons.keys()].filter((folder) => this.#daemons.get(folder)?.isConnected);
    this.#context.report({ type: 'folders', folders });
    this.#context.report({ type: 'controls-changed' });
  }

  #listDaemons(): Daemon[] {
    return [...this.#daemons.values()];
  }
}
