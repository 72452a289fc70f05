// One of the daemon's threads: a session, a subagent or a side conversation. It is subscribed to only while it is
// active, since a subscription keeps it loaded.
import type { Happening } from '../../../state/sessions/vocabulary.ts';
import type { Controls, SessionRef, WatchContext } from '../../agent.ts';
import { eventAbout } from '../../shared/events.ts';
import { PromptQueue } from '../../shared/prompt-queue.ts';
import { shortText } from '../../shared/schemas.ts';
import { type About, CODEX_IN_DAEMON, findInDaemon } from '../events.ts';
import type { Connection, Message } from './connection.ts';
import { findMainOfSide, isWaiting, type Status, statusSchema, type ThreadInfo } from './protocol.ts';
import { followRequests } from './thread-requests.ts';
import { type Past, Turns } from './turns.ts';

/** The daemon tells how a turn ended just after the change of status, and only to subscribers. */
const LINGER_MS = 2000;
/** The pause doubles after each refusal. */
const FIRST_RETRY_MS = 50;

/** What a thread needs done in its client's pane. */
export type Client = { findPane(sessionId: string): void; offerPlan(session: SessionRef): void };

export class Thread {
  readonly id: string;
  readonly sessionId: string;
  readonly isSide: boolean;
  /** No other client can subscribe to a side conversation that is not saved. Only its status and hooks tell of it. */
  readonly isPrivate: boolean;
  readonly transcript?: string;
  readonly turns: Turns;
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

  constructor(info: ThreadInfo, connection: Connection, context: WatchContext, client: Client) {
    const { id, cwd: directory, name, model, status } = info;
    const mainId = findMainOfSide(info);
    const sessionId = mainId ?? info.sessionId;
    this.isSide = Boolean(mainId);
    this.isPrivate = this.isSide && info.ephemeral;
    this.transcript = info.path;
    this.id = id;
    this.sessionId = sessionId;
    const own = id === sessionId ? { name, figures: { model } } : { subagentId: id };
    this.#about = { type: 'agent', agent: CODEX_IN_DAEMON, sessionId, directory, origin: { kind: 'terminal' }, ...own };
    this.#status = status;
    this.#connection = connection;
    this.#context = context;
    this.#findPane = () => client.findPane(sessionId);
    this.turns = new Turns({
      findSession: () => findInDaemon(context, id),
      report: (happening, promptId, lastReply) => this.#report(happening, promptId, lastReply),
      offerPlan: client.offerPlan,
    });
    this.#requests = followRequests(id, this.#about, connection, context);
  }

  /** Whether the daemon will tell how its turn ends. */
  get isFollowed(): boolean {
    return this.#subscription === 'granted' && this.#status.type === 'active';
  }

  start({ pastTurn, lastReply }: Past): void {
    if (this.id === this.sessionId) {
      this.#context.report({ ...this.#about, happening: { kind: 'started', pastTurn }, lastReply });
      this.#findPane();
    }
    // A side conversation has a row of its own if its hooks came before the daemon had told whose it is.
    const stray = this.isSide && findInDaemon(this.#context, this.id);
    if (stray) this.#context.report(eventAbout(stray, { kind: 'ended' }));
    // Its id may have reached the pane's title first, so that the main one seemed to have left.
    if (this.isSide) this.#findPane();
    if (this.#status.type === 'active') this.turns.begin();
    this.#setStatus(this.#status);
  }

  handle(message: Message): void {
    const { method, params } = message;
    this.#requests.handle(message);
    this.turns.handle(message);
    if (message.id !== undefined || method === 'turn/completed') this.#findPane();
    if (method === 'thread/status/changed') this.#setStatus(statusSchema.safeParse(params.status).data ?? this.#status);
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
    if (status.type === 'active' && this.#status.type !== 'active') this.turns.begin();
    this.#status = status;
    this.#isStartingTurn = false;
    this.#requests.noteWaiting(isWaiting(status));
    clearTimeout(this.#timer);
    if (status.type === 'active') void this.#subscribe();
    else if (this.#subscription !== 'none') this.#timer = setTimeout(() => this.#unsubscribe(), LINGER_MS);
    void this.#prompts.sendNext();
  }

  /** A new subscriber gets the requests that are already waiting but not their patches, so a refusal is soon retried. */
  async #subscribe(retryMs = FIRST_RETRY_MS): Promise<void> {
    if (this.#subscription !== 'none' || this.isPrivate) return;
    this.#subscription = 'asked';
    const result = await this.#connection.call('thread/resume', { threadId: this.id, excludeTurns: true });
    if (this.#subscription !== 'asked') return;
    this.#subscription = result ? 'granted' : 'none';
    if (!result && this.#status.type === 'active')
      this.#timer = setTimeout(() => this.#subscribe(retryMs * 2), retryMs);
  }

  #unsubscribe(): void {
    this.#subscription = 'none';
    void this.#connection.call('thread/unsubscribe', { threadId: this.id });
    this.turns.giveUp(this.#status);
  }

  /** A session whose client has gone is not listed again for this. */
  #report(happening: Happening, promptId?: string, lastReply?: string): void {
    if (findInDaemon(this.#context, this.sessionId))
      this.#context.report({ ...this.#about, promptId, happening, lastReply });
  }
}
