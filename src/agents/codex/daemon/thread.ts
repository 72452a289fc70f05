// One of the daemon's threads: a session, or a subagent. It is subscribed to only while it is active, since a
// subscription keeps it loaded.
import type { Happening } from '../../../state/sessions/vocabulary.ts';
import type { Controls, WatchContext } from '../../agent.ts';
import { PromptQueue } from '../../shared/prompt-queue.ts';
import { shortText } from '../../shared/schemas.ts';
import { type About, CODEX_IN_DAEMON, failed, findInDaemon } from '../events.ts';
import type { Connection, Message } from './connection.ts';
import { isWaiting, type Status, statusSchema, type ThreadInfo, turnSchema } from './protocol.ts';
import { followRequests } from './thread-requests.ts';

/** The daemon tells how a turn ended just after the change of status, and only to subscribers. */
const LINGER_MS = 2000;
/** The pause doubles after each refusal. */
const FIRST_RETRY_MS = 50;

export class Thread {
  readonly id: string;
  readonly sessionId: string;
  /** Any hook of this turn that comes now is late. */
  endedTurnId?: string;
  readonly controls: Partial<Controls> = {
    prompt: ({ text }, sessionEnded) => this.#prompts.add(() => this.#startTurn(text), sessionEnded),
  };
  readonly #about: About;
  readonly #connection: Connection;
  readonly #context: WatchContext;
  readonly #findPane: () => void;
  readonly #requests: ReturnType<typeof followRequests>;
  /** Codex's own queue would write a prompt to disk, and nothing could take it back from there. */
  readonly #prompts = new PromptQueue(() => this.#status.type !== 'active' && !this.#isStartingTurn);
  #status: Status;
  #subscription: 'none' | 'asked' | 'granted' = 'none';
  #timer?: NodeJS.Timeout;
  #isStartingTurn = false;
  #isTurnOpen = false;

  constructor(info: ThreadInfo, connection: Connection, context: WatchContext, findPane: () => void) {
    const { id, sessionId, cwd: directory, name, model, status } = info;
    this.id = id;
    this.sessionId = sessionId;
    const own = id === sessionId ? { name, figures: { model } } : { subagentId: id };
    this.#about = { type: 'agent', agent: CODEX_IN_DAEMON, sessionId, directory, origin: { kind: 'terminal' }, ...own };
    this.#status = status;
    this.#connection = connection;
    this.#context = context;
    this.#findPane = findPane;
    this.#requests = followRequests(id, this.#about, connection, context);
  }

  /** Whether the daemon will tell how its turn ends. */
  get isFollowed(): boolean {
    return this.#subscription === 'granted' && this.#status.type === 'active';
  }

  start(): void {
    if (this.id === this.sessionId) {
      this.#context.report({ ...this.#about, happening: { kind: 'started' } });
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
      this.#about.name = shortText.safeParse(params.threadName).data;
      this.#report({ kind: 'started' });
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
    this.#prompts.failAll('Codex’s daemon no longer has that session.');
  }

  async #startTurn(text: string): Promise<string | undefined> {
    this.#isStartingTurn = true;
    const result = await this.#connection.call('turn/start', { threadId: this.id, input: [{ type: 'text', text }] });
    if (result) return undefined;
    this.#isStartingTurn = false;
    return 'Codex did not confirm it. Look in its pane before you send it again.';
  }

  #setStatus(status: Status): void {
    this.#status = status;
    this.#isStartingTurn = false;
    this.#isTurnOpen ||= status.type === 'active';
    this.#requests.noteWaiting(isWaiting(status));
    clearTimeout(this.#timer);
    if (status.type === 'active') void this.#subscribe();
    else if (this.#subscription !== 'none') this.#timer = setTimeout(() => this.#unsubscribe(), LINGER_MS);
    void this.#prompts.sendNext();
  }

  /** A new subscriber gets the requests that are already waiting but not their patches, so a refusal is soon retried. */
  async #subscribe(retryMs = FIRST_RETRY_MS): Promise<void> {
    if (this.#subscription !== 'none') return;
    this.#subscription = 'asked';
    const result = await this.#connection.call('thread/resume', { threadId: this.id, excludeTurns: true });
    if (this.#subscription !== 'asked') return;
    this.#subscription = result ? 'granted' : 'none';
    if (!result && this.#status.type === 'active')
      this.#timer = setTimeout(() => this.#subscribe(retryMs * 2), retryMs);
    // The turn may have begun before the service did.
    const isUnheard = findInDaemon(this.#context, this.id)?.turn.phase === 'ready';
    if (isUnheard && this.isFollowed) this.#report({ kind: 'prompted', isTyped: false });
  }

  #unsubscribe(): void {
    this.#subscription = 'none';
    void this.#connection.call('thread/unsubscribe', { threadId: this.id });
    // The turn's last hook was ignored in favour of the daemon, which has not told how the turn ended.
    const isLeftWorking = this.#isTurnOpen && findInDaemon(this.#context, this.id)?.turn.phase === 'working';
    if (isLeftWorking) this.#report(this.#status.type === 'systemError' ? failed() : { kind: 'stopped' });
  }

  #endTurn(value: unknown): void {
    const turn = turnSchema.safeParse(value).data;
    if (!turn) return;
    this.endedTurnId = turn.id;
    this.#isTurnOpen = false;
    const session = findInDaemon(this.#context, this.id);
    const wasToldByHook = session?.turn.promptId === turn.id && session.turn.phase === 'ended';
    if (wasToldByHook) return;
    const reply = turn.items.findLast(({ type }) => type === 'agentMessage' || type === 'plan')?.text?.trim();
    if (turn.status === 'completed') this.#report({ kind: 'stopped' }, turn.id, reply);
    else this.#report(turn.status === 'failed' ? failed(turn.error?.message) : { kind: 'interrupted' }, turn.id);
  }

  /** A session whose client has gone is not listed again for this. */
  #report(happening: Happening, promptId?: string, lastReply?: string): void {
    if (findInDaemon(this.#context, this.sessionId))
      this.#context.report({ ...this.#about, promptId, happening, lastReply });
  }
}
