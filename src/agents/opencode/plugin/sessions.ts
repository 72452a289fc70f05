import type { News, Order } from '../messages.ts';
import type { Api, Failure, Info, Part, Picker, Request } from './api.ts';
import { carryOut } from './orders.ts';
import { quietly } from './quietly.ts';
import { type Report, Session } from './session.ts';

type Answered = { requestID: string; reply?: string };

/** Hands each of OpenCode's events to its session, and decides which sessions have a row. */
export class Sessions {
  picker?: Picker;
  readonly #byId = new Map<string, Session>();
  /** Stands for the home screen, since a session is made only at its first prompt. */
  readonly #home = this.#create({ id: `opencode-${process.pid}` });
  /** Only sessions that were on this screen get a row. Under `opencode attach`, other screens' events come too. */
  readonly #listed = new Set<Session>();
  #onScreen?: Session;

  constructor(
    readonly api: Api,
    readonly send: (news: News) => void,
  ) {}

  subscribe(): void {
    this.#on<{ info: Info }>('session.created', (session, { info }) => session.noteInfo(info));
    this.#on<{ info: Info }>('session.updated', (session, { info }) => session.noteInfo(info));
    this.#on('session.deleted', (session) => this.#unlist(session));
    this.#on<{ status: { type: string } }>('session.status', (session, { status }) => session.noteStatus(status.type));
    this.#on<{ error?: Failure }>('session.error', (session, { error }) => session.noteError(error));
    this.#on<{ part: Part }>('message.part.updated', (session, { part }) => session.notePart(part));
    this.#on<Request>('permission.asked', (session, request) => {
      // With auto-approval on, OpenCode answers by itself, and does not list the request.
      const waiting = this.api.state.session.permission(request.sessionID);
      if (waiting.some(({ id }) => id === request.id)) session.openDialog({ kind: 'permission', request });
    });
    this.#on<Answered>('permission.replied', (session, { requestID, reply }) =>
      session.closeDialog(requestID, reply === 'reject'),
    );
    this.#on<Request>('question.asked', (session, request) => session.openDialog({ kind: 'question', request }));
    this.#on<Answered>('question.replied', (session, { requestID }) => session.closeDialog(requestID, false));
    this.#on<Answered>('question.rejected', (session, { requestID }) => session.closeDialog(requestID, true));
    this.followRoute();
  }

  /** A session that leaves the screen keeps its row only if it is still at work. */
  followRoute(): void {
    const { name, params } = this.api.route.current;
    if (name !== 'session' && name !== 'home') return;
    const session = this.#rootOf(this.#find(params?.sessionID)) ?? this.#home;
    // A turn can have begun before this screen was attached to its server.
    if (!session.isBusy && this.api.state.session.status(session.info.id)?.type === 'busy') session.noteStatus('busy');
    if (session === this.#onScreen) return;
    this.#onScreen = session;
    for (const other of this.#listed) if (other !== session && !other.isBusy) this.#unlist(other);
    if (this.#listed.has(session)) return;
    this.#listed.add(session);
    this.#tellRow(session);
  }

  tellAll(): void {
    for (const root of this.#listed) this.#tellRow(root);
  }

  async carryOut(order: Order): Promise<string | undefined> {
    const session = this.#byId.get(order.sessionId);
    if (!session || !this.#rowOf(session)) return 'That session has ended.';
    return carryOut(order, session, this.api, session === this.#onScreen ? this.picker : undefined);
  }

  #on<Data>(type: string, handle: (session: Session, data: Data) => void): void {
    const listener = quietly(({ properties }: { properties: Data & { sessionID?: string; info?: Info } }) => {
      const session = this.#find(properties.sessionID, properties.info);
      this.followRoute();
      if (session) handle(session, properties);
    });
    this.api.event.on(type, listener);
  }

  #unlist(session: Session): void {
    if (this.#listed.has(session)) session.tell({ kind: 'closed' });
    this.#listed.delete(session);
  }

  #tellRow(root: Session): void {
    root.tell({ kind: 'open', reply: root.isBusy ? undefined : root.reply });
    for (const session of [...this.#byId.values()]) if (this.#rootOf(session) === root) session.tellTurn();
  }

  #tell(session: Session, report: Report): void {
    const root = this.#rowOf(session);
    if (!root) return;
    const { id, title, model, directory = this.api.state.path.directory || process.cwd() } = root.info;
    const row = { id, title, model: model?.id, directory, isHome: root === this.#home };
    this.send({ ...report, session: row, subagentId: session === root ? undefined : session.info.id });
  }

  #find(id?: string, info?: Info): Session | undefined {
    if (!id) return undefined;
    const unseen = !this.#byId.has(id) && (info ?? this.api.state.session.get(id));
    if (unseen) this.#byId.set(id, this.#create(unseen));
    return this.#byId.get(id);
  }

  #create(info: Info): Session {
    const session: Session = new Session(info, (report) => this.#tell(session, report));
    return session;
  }

  #rowOf(session: Session): Session | undefined {
    const root = this.#rootOf(session);
    return root && this.#listed.has(root) ? root : undefined;
  }

  /** A subagent is a session with a parent. */
  #rootOf(session?: Session): Session | undefined {
    return session?.info.parentID ? this.#rootOf(this.#find(session.info.parentID)) : session;
  }
}
