// One of the daemon's threads: a session, or a subagent. It is subscribed to only while it is active, since a
// subscription keeps it loaded.
import type { Step } from '../../../state/sessions/events.ts';
import type { WatchContext } from '../../agent.ts';
import { shortText } from '../../shared/fields.ts';
import { createEvent, failed, findInDaemon, type Subject, stopped } from '../events.ts';
import type { Connection, Message } from './connection.ts';
import { isWaiting, type Status, statusSchema, type ThreadInfo, turnSchema } from './protocol.ts';
import { ThreadRequests } from './thread-requests.ts';

/** The end of a turn is told just after its status, and only to subscribers. */
const LINGER_MS = 2000;

export class Thread {
  readonly id: string;
  readonly sessionId: string;
  /** Any hook of this turn that comes now is late. */
  endedTurnId?: string;
  readonly #subject: Subject;
  readonly #connection: Connection;
  readonly #context: WatchContext;
  readonly #findPane: () => void;
  readonly #requests: ThreadRequests;
  /** Each is called at every change of status, in the order that they were written. */
  readonly #prompts = new Set<() => void>();
  #status: Status;
  #subscription: 'none' | 'asked' | 'held' = 'none';
  #timer?: NodeJS.Timeout;
  #isStartingTurn = false;
  #isTurnOpen = false;

  constructor(info: ThreadInfo, connection: Connection, context: WatchContext, findPane: () => void) {
    const { id, sessionId, cwd: directory, name, model, status } = info;
    this.id = id;
    this.sessionId = sessionId;
    this.#subject = id === sessionId ? { sessionId, directory, name, model } : { sessionId, directory, subagentId: id };
    this.#status = status;
    this.#connection = connection;
    this.#context = context;
    this.#findPane = findPane;
    this.#requests = new ThreadRequests(id, this.#subject, connection, context);
  }

  /** The daemon will tell how its turn ends. */
  get isFollowed(): boolean {
    return this.#subscription === 'held' && this.#status.type === 'active';
  }

  start(): void {
    if (this.id === this.sessionId) {
      this.#context.report({ event: createEvent(this.#subject, { kind: 'started', replaces: false }) });
      this.#findPane();
    }
    this.#setStatus(this.#status);
  }

  handle(message: Message): void {
    const { method, params } = message;
    this.#requests.handle(message);
    if (message.id !== undefined || method === 'turn/completed') this.#findPane();
    if (method === 'thread/status/changed') this.#setStatus(statusSchema.safeParse(params.status).data ?? this.#status);
    if (method === 'turn/completed') this.#endTurn(params.turn);
    if (method === 'thread/name/updated' && this.id === this.sessionId) {
      this.#subject.name = shortText.safeParse(params.threadName).data;
      this.#report({ kind: 'started', replaces: false });
    }
    if (method === 'thread/closed') {
      this.disconnect();
      this.#report({ kind: this.id === this.sessionId ? 'ended' : 'agent-stopped' });
    }
  }

  disconnect(): void {
    this.#requests.abandon();
    this.#status = { type: 'notLoaded' };
    clearTimeout(this.#timer);
    this.#offerTurn();
  }

  /** Codex's own queue would write the text to disk, and could not be called back, so it waits here. */
  prompt(text: string, gone: AbortSignal): Promise<string | undefined> {
    return new Promise((resolve) => {
      const attempt = () => {
        const isGone = gone.aborted || this.#status.type === 'notLoaded';
        if (!isGone && (this.#status.type === 'active' || this.#isStartingTurn)) return;
        this.#prompts.delete(attempt);
        resolve(isGone ? 'Codex’s daemon no longer has that session.' : this.#startTurn(text));
      };
      this.#prompts.add(attempt);
      attempt();
    });
  }

  async #startTurn(text: string): Promise<string | undefined> {
    this.#isStartingTurn = true;
    const result = await this.#connection.call('turn/start', { threadId: this.id, input: [{ type: 'text', text }] });
    if (result) return undefined;
    this.#isStartingTurn = false;
    this.#offerTurn();
    return 'Codex did not confirm it. Look in its pane before you send it again.';
  }

  #offerTurn(): void {
    for (const attempt of this.#prompts) attempt();
  }

  #setStatus(status: Status): void {
    this.#status = status;
    this.#isStartingTurn = false;
    this.#isTurnOpen ||= status.type === 'active';
    this.#requests.noteWaiting(isWaiting(status));
    clearTimeout(this.#timer);
    if (status.type === 'active') void this.#subscribe();
    else if (this.#subscription !== 'none') this.#timer = setTimeout(() => this.#unsubscribe(), LINGER_MS);
    this.#offerTurn();
  }

  /** The daemon then sends the requests that are already waiting. */
  async #subscribe(): Promise<void> {
    if (this.#subscription !== 'none') return;
    this.#subscription = 'asked';
    const result = await this.#connection.call('thread/resume', { threadId: this.id, excludeTurns: true });
    if (this.#subscription !== 'asked') return;
    this.#subscription = result ? 'held' : 'none';
    // Its prompt came before the service.
    const isUnheard = findInDaemon(this.#context.getState(), this.id)?.turn.phase === 'ready';
    if (isUnheard && this.isFollowed) this.#report({ kind: 'prompted', isTyped: false });
  }

  #unsubscribe(): void {
    this.#subscription = 'none';
    void this.#connection.call('thread/unsubscribe', { threadId: this.id });
    // Its hook was passed over, and the daemon has not told how the turn ended.
    const isLeftWorking = this.#isTurnOpen && findInDaemon(this.#context.getState(), this.id)?.turn.phase === 'working';
    if (isLeftWorking) this.#report(this.#status.type === 'systemError' ? failed() : stopped());
  }

  #endTurn(value: unknown): void {
    const turn = turnSchema.safeParse(value).data;
    if (!turn) return;
    this.endedTurnId = turn.id;
    this.#isTurnOpen = false;
    const session = findInDaemon(this.#context.getState(), this.id);
    const wasToldByHook = session?.prompt?.id === turn.id && 'endedAt' in session.turn;
    if (wasToldByHook) return;
    const reply = turn.items.findLast(({ type }) => type === 'agentMessage' || type === 'plan')?.text?.trim();
    if (turn.status === 'completed') this.#report(stopped(), turn.id, reply);
    else this.#report(turn.status === 'failed' ? failed(turn.error?.message) : { kind: 'interrupted' }, turn.id);
  }

  /** A session whose client has gone is not listed again for this. */
  #report(step: Step, promptId?: string, lastReply?: string): void {
    if (findInDaemon(this.#context.getState(), this.sessionId))
      this.#context.report({ event: createEvent({ ...this.#subject, promptId }, step), lastReply });
  }
}
