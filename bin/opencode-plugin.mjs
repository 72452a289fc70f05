// beckon's plugin for OpenCode's terminal interface. It tells the service what the sessions on this screen do, and
// carries out the user's answers. src/agents/opencode/messages.ts is the other side.
//
// It runs inside OpenCode, so nothing here blocks, and every way in goes through `guarded`.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { constants, existsSync, watch } from 'node:fs';
import { open, readdir } from 'node:fs/promises';
import { homedir, hostname } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

export default {
  id: 'beckon',
  tui: guarded((api) => {
    const service = new Service(process.env, {
      onConnect: () => sessions.tellAll(),
      onOrder: (order) => sessions.carryOut(order),
    });
    const sessions = new Sessions(api, (message) => service.send(message));
    api.lifecycle.onDispose(guarded(() => service.close()));
    sessions.subscribe();
    service.start();
    void guarded(followScreen)(api, sessions);
  }),
};

function guarded(work) {
  return async (...args) => {
    try {
      await work(...args);
    } catch {
      // A fault costs beckon some news, and OpenCode nothing.
    }
  };
}

/**
 * No event tells which session is on screen, or which agent and model are picked for the next prompt. A slot that
 * draws nothing can see both, through the copy of Solid that OpenCode lends to its plugins.
 */
async function followScreen(api, sessions) {
  const { createEffect, getOwner } = await import('solid-js');
  const mount = guarded(() => {
    createEffect(() => void guarded(() => sessions.followRoute())());
    const { context } = getOwner();
    const provided = Object.getOwnPropertySymbols(context).map((key) => context[key]);
    sessions.picker = provided.find((each) => each?.agent?.current && each.model?.variant?.current);
  });
  api.slots.register({ slots: { app: () => void mount() } });
}

const ABORTED = 'MessageAbortedError';

/** OpenCode's events as beckon's messages. Prompts and tool output end here. Enough is kept to tell a new service. */
export class Sessions {
  /** OpenCode's own record of the agent, model and variant that a typed prompt would get. */
  picker;
  #api;
  #send;
  #byId = new Map();
  /** Stands for the home screen, since a session is made only at its first prompt. */
  #home;
  #onScreen;
  /** Those that were on this screen. Under `opencode attach`, the sessions of other screens are heard of too. */
  #listed = new Set();

  constructor(api, send) {
    this.#api = api;
    this.#send = send;
    this.#home = createSession({ id: `opencode-${process.pid}` });
  }

  subscribe() {
    const handlers = {
      'session.created': (session, { info }) => this.#rename(session, info),
      'session.updated': (session, { info }) => this.#rename(session, info),
      'session.deleted': (session) => this.#unlist(session),
      'session.status': (session, { status }) => this.#noteStatus(session, status.type),
      'session.error': (session, { error }) => this.#noteError(session, error),
      'message.part.updated': (session, { part }) => this.#notePart(session, part),
      'permission.asked': (session, request) => this.#notePermission(session, request),
      'permission.replied': (session, { requestID, reply }) => this.#settle(session, requestID, reply === 'reject'),
      'question.asked': (session, request) => this.#ask(session, { kind: 'question', request }),
      'question.replied': (session, { requestID }) => this.#settle(session, requestID, false),
      'question.rejected': (session, { requestID }) => this.#settle(session, requestID, true),
    };
    for (const [type, handle] of Object.entries(handlers)) {
      const listener = guarded(({ properties }) => {
        const session = this.#find(properties.sessionID, properties.info);
        this.followRoute();
        if (session) handle(session, properties);
      });
      this.#api.event.on(type, (event) => void listener(event));
    }
    this.followRoute();
  }

  /** A session that leaves the screen keeps its row only if it is still at work. */
  followRoute() {
    const { name, params } = this.#api.route.current;
    if (name !== 'session' && name !== 'home') return;
    const session = this.#rootOf(this.#find(params?.sessionID)) ?? this.#home;
    // Its turn began before this screen was attached to its server.
    if (!session.isBusy && this.#api.state.session.status(session.info.id)?.type === 'busy')
      this.#noteStatus(session, 'busy');
    if (session === this.#onScreen) return;
    this.#onScreen = session;
    for (const other of this.#listed) if (other !== session && !other.isBusy) this.#unlist(other);
    if (this.#listed.has(session)) return;
    this.#listed.add(session);
    this.#tellOf(session);
  }

  tellAll() {
    for (const root of this.#listed) this.#tellOf(root);
  }

  /** Resolves to why it was not done. */
  async carryOut({ kind, sessionId, requestId: requestID, reply, message, answers, text }) {
    const session = this.#byId.get(sessionId);
    if (!this.#listed.has(this.#rootOf(session))) return 'That session has ended.';
    if (kind === 'prompt') return this.#prompt(session, text);
    if (session.asks.get(requestID)?.kind !== kind) return 'It was answered already.';
    const { directory } = session.info;
    const { error } = await this.#api.client[kind].reply({ requestID, directory, reply, message, answers });
    return error ? 'OpenCode refused it.' : undefined;
  }

  /** Left to itself, OpenCode would run it as its default agent, so that a session in Plan could write. */
  async #prompt(session, text) {
    const { id: sessionID, directory, agent, model } = session.info;
    const picker = session === this.#onScreen && this.picker;
    const variant = picker ? picker.model.variant.current() : model?.variant;
    const choice = {
      agent: picker ? picker.agent.current()?.name : agent,
      model: picker ? picker.model.current() : model && { providerID: model.providerID, modelID: model.id },
      variant: variant === 'default' ? undefined : variant,
    };
    if (!choice.agent || !choice.model) return 'Its agent and model are not known.';
    const taken = new Promise((resolve) => Object.assign(session, { onPromptTaken: resolve }));
    const parts = [{ type: 'text', text }];
    const { error } = await this.#api.client.session.promptAsync({ sessionID, directory, ...choice, parts });
    return error ? 'OpenCode refused it.' : taken;
  }

  #noteStatus(session, status) {
    if (status === 'idle') return this.#endTurn(session);
    if (status !== 'busy' && status !== 'retry') return;
    // Esc during a retry gives no error, only the idle status.
    session.ending = status === 'retry' ? { error: ABORTED } : undefined;
    if (!session.isBusy) {
      Object.assign(session, { isBusy: true, reply: undefined });
      this.#tell(session, { kind: 'busy' });
    }
    session.onPromptTaken?.();
  }

  #noteError(session, error) {
    session.ending = { error: error?.name ?? 'UnknownError', status: error?.data?.statusCode };
    session.onPromptTaken?.('OpenCode could not start it.');
  }

  /** After an error the idle status comes twice, and after an abort no event ends the open requests. */
  #endTurn(session) {
    if (session.isBusy) this.#tell(session, { kind: 'idle', ...session.ending, reply: session.reply });
    session.isBusy = false;
    session.calls.clear();
    session.asks.clear();
  }

  #notePart(session, { type, text, time, tool, callID: id, state }) {
    // The parts of a prompt have no time.
    if (type === 'text' && time?.end && !session.info.parentID) session.reply = text;
    if (type !== 'tool' || !session.isBusy) return;
    const known = session.calls.get(id);
    if (state.status === 'pending') return void session.calls.set(id, { id, tool });
    if (state.status !== 'running') {
      session.calls.delete(id);
      return known?.input && this.#tellCall(session, 'call-ended', known);
    }
    if (known?.input) return;
    session.calls.set(id, { id, tool, input: state.input });
    this.#tellCall(session, 'call-started', session.calls.get(id));
    for (const ask of session.asks.values()) if (ask.request.tool?.callID === id) this.#tellAsk(session, ask);
  }

  /** With auto-approval on, OpenCode answers by itself, and does not list the request. */
  #notePermission(session, request) {
    const listed = this.#api.state.session.permission(request.sessionID);
    if (listed.some(({ id }) => id === request.id)) this.#ask(session, { kind: 'permission', request });
  }

  #ask(session, ask) {
    session.asks.set(ask.request.id, ask);
    this.#tellAsk(session, ask);
  }

  /** A refusal ends the turn, unless it has a reason: then the busy status comes again. */
  #settle(session, requestId, wasRefused) {
    if (wasRefused) session.ending ??= { error: ABORTED };
    if (session.asks.delete(requestId)) this.#tell(session, { kind: 'settled', requestId });
  }

  #rename(session, info) {
    const hasChanged = info.title !== session.info.title || info.model?.id !== session.info.model?.id;
    session.info = info;
    if (hasChanged && !info.parentID) this.#tell(session, { kind: 'open' });
  }

  #unlist(session) {
    if (!this.#listed.has(session)) return;
    this.#tell(session, { kind: 'closed' });
    this.#listed.delete(session);
  }

  #tellOf(root) {
    this.#tell(root, { kind: 'open', reply: root.isBusy ? undefined : root.reply });
    for (const session of [...this.#byId.values()].filter((each) => this.#rootOf(each) === root)) {
      if (session.isBusy) this.#tell(session, { kind: 'busy' });
      for (const call of session.calls.values()) if (call.input) this.#tellCall(session, 'call-started', call);
      for (const ask of session.asks.values()) this.#tellAsk(session, ask);
    }
  }

  /** Only what a label needs. */
  #tellCall(session, kind, { id, tool, input: { command, filePath } }) {
    this.#tell(session, { kind, call: { id, tool, input: { command, filePath } } });
  }

  /** A request can come a moment before its call's input, which it is not whole without. */
  #tellAsk(session, ask) {
    const call = session.calls.get(ask.request.tool?.callID);
    if (!call || call.input) this.#tell(session, { ...ask, call });
  }

  #tell(session, news) {
    const root = this.#rootOf(session);
    if (!this.#listed.has(root)) return;
    const { id, title, model, directory = this.#api.state.path.directory || process.cwd() } = root.info;
    const subagentId = session === root ? undefined : session.info.id;
    this.#send({
      ...news,
      session: { id, title, model: model?.id, directory, isHome: root === this.#home },
      subagentId,
    });
  }

  #find(id, info) {
    const unknown = id && !this.#byId.has(id) && (info ?? this.#api.state.session.get(id));
    if (unknown) this.#byId.set(id, createSession(unknown));
    return this.#byId.get(id);
  }

  #rootOf(session) {
    return session?.info.parentID ? this.#rootOf(this.#find(session.info.parentID)) : session;
  }
}

const createSession = (info) => ({ info, isBusy: false, calls: new Map(), asks: new Map() });

const VARIABLES = ['TMUX', 'TMUX_PANE', '__CFBundleIdentifier', 'WINDOWID'];
const FRAME_BYTES = 480;
const MOST_BYTES = 16 * 1024 * 1024;
/** Behind a frozen service, more messages than this give way to one fresh account. */
const MOST_QUEUED = 1000;
/** A service takes its lock a moment before it opens the FIFO. */
const START_DELAYS_MS = [0, 200, 1000, 4000];
/** Changes to the runtime folder that come this close together are looked into once. */
const SETTLE_MS = 200;

/**
 * Makes the reply FIFO, says so, and passes on what comes through it. A child does this since JavaScript can neither
 * make a FIFO nor wait on one. It ends when its input closes, which even `kill -9` of OpenCode brings about.
 */
const LISTENER = `rm -f "$0"; mkfifo -m 600 "$0" && exec 5<>"$0" || exit
echo; cat <&5 & read -r _; kill $!; rm -f "$0"`;

/** The way to the service and back: the frames of bin/wire.sh. With no service, messages are dropped. */
class Service {
  /** Where machines share a home, all but the first have a folder of their own, which then comes first. */
  #folders;
  #variables;
  #handlers;
  #queue = [];
  #isWriting = false;
  /** The lock of the service that has been told everything. */
  #lock;
  #listener;
  #watchers = [];
  #restart;
  #isClosed = false;

  constructor(env, handlers) {
    const named = resolve(env.BECKON_RUNTIME_DIR || join(homedir(), '.local/state/beckon/run'));
    const shared = named.replace(/\/shared-by\/[^/]+$/, '');
    this.#folders = [join(shared, 'shared-by', hostname()), shared];
    const known = VARIABLES.filter((name) => /^.+$/.test(env[name] ?? '') && Buffer.byteLength(env[name]) <= 450);
    this.#variables = ['AGENT=opencode', ...known.map((name) => `${name}=${env[name]}`)];
    this.#handlers = handlers;
  }

  /** Looks for a service, and watches for the next: in the runtime folder or, until that is made, above it. */
  start = guarded(async () => {
    this.#restart = undefined;
    if (this.#lock && (await hasReader(this.#lock))) return;
    if (this.#isClosed) return;
    this.#lock = undefined;
    void this.#findService();
    // Bun 1.3 tells of only one of the changes in a millisecond, so the name that it gives is of no use.
    const onChange = () => {
      this.#restart ??= setTimeout(this.start, SETTLE_MS).unref();
    };
    const listPlaces = () => [...new Set(this.#folders.map(findExisting))];
    const places = listPlaces();
    this.#stopWatching();
    for (const place of places)
      this.#watchers.push(watch(place, { persistent: false }, onChange).on('error', () => {}));
    if (places.join() !== listPlaces().join()) onChange();
  });

  send(message) {
    if (!this.#lock) return;
    if (this.#queue.length > MOST_QUEUED) return this.#connect(this.#lock);
    this.#queue.push(message);
    void this.#flush();
  }

  close() {
    this.#isClosed = true;
    this.#stopWatching();
    this.#listener?.child.stdin.end();
    this.#queue = [];
    this.send({ kind: 'reset' });
  }

  #stopWatching() {
    for (const watcher of this.#watchers.splice(0)) watcher.close();
  }

  #findService = guarded(async () => {
    for (const delay of START_DELAYS_MS) {
      await sleep(delay, undefined, { ref: false });
      const folder = this.#folders.find((each) => existsSync(each));
      const locks = (await readdir(folder)).filter((name) => /^lock\.\d+$/.test(name));
      let live;
      for (const name of locks) if (await hasReader(join(folder, name))) live = join(folder, name);
      if (!live) return;
      if (!(await hasReader(join(folder, 'events')))) continue;
      if (!this.#lock && !this.#isClosed) this.#connect(live);
      return;
    }
  });

  #connect(lock) {
    this.#lock = lock;
    this.#queue = [{ kind: 'reset' }, { kind: 'listen' }];
    this.#handlers.onConnect();
    void this.#flush();
  }

  #flush = guarded(async () => {
    if (this.#isWriting) return;
    this.#isWriting = true;
    while (this.#queue.length > 0) await guarded((message) => this.#write(message))(this.#queue.shift());
    this.#isWriting = false;
  });

  async #write(message) {
    const folder = dirname(this.#lock);
    const token = message.kind === 'listen' ? await this.#listen(folder) : undefined;
    const payload = Buffer.from(JSON.stringify({ ...message, token }));
    if (payload.length > MOST_BYTES) return this.#write(shrink(message));
    const frames = [`b channel ${token ? 'wait' : 'go'}`, ...this.#variables.map((each) => `v ${each}`)];
    const frame = (head, bytes = []) =>
      Buffer.concat([`1 ${process.pid} ${head}`, bytes, '\n'].map((x) => Buffer.from(x)));
    const fifo = await openFifo(join(folder, 'events'));
    try {
      for (const head of frames) await this.#writeFrame(fifo, frame(head));
      for (let at = 0; at < payload.length; at += FRAME_BYTES)
        await this.#writeFrame(fifo, frame('d ', payload.subarray(at, at + FRAME_BYTES)));
      await this.#writeFrame(fifo, frame('e '));
    } finally {
      await fifo.close();
    }
  }

  /** A frame is written whole or not at all. The FIFO is full while the service is behind. */
  async #writeFrame(fifo, frame) {
    for (let delay = 1; ; delay = Math.min(delay * 2, 1000)) {
      try {
        return await fifo.write(frame);
      } catch (error) {
        if (error.code !== 'EAGAIN' || this.#isClosed) throw error;
        await sleep(delay, undefined, { ref: false });
      }
    }
  }

  /** Resolves to a token that only the service learns. An order without it is none. */
  async #listen(folder) {
    this.#listener?.child.stdin.end();
    await this.#listener?.ended;
    if (this.#isClosed) throw new Error('closed');
    const token = randomUUID();
    const path = join(folder, `reply.${process.pid}`);
    const options = { cwd: '/', env: { PATH: `${process.env.PATH}:/usr/bin:/bin` }, detached: true };
    const child = spawn('/bin/sh', ['-c', LISTENER, path], { ...options, stdio: ['pipe', 'pipe', 'ignore'] });
    const ended = new Promise((resolve) => child.on('exit', resolve).on('error', resolve));
    this.#listener = { child, ended };
    child.stdin.on('error', () => {});
    const lines = createInterface({ input: child.stdout }).on('error', () => {});
    const isReady = await Promise.race([
      new Promise((resolve) => lines.once('line', () => resolve(true))),
      ended.then(() => false),
    ]);
    if (!isReady) throw new Error('no reply FIFO');
    lines.on('line', (line) => void this.#takeOrder(line, token, child));
    return token;
  }

  /** The reply FIFO carries one line, so each order needs a new one. */
  #takeOrder = guarded(async (line, token, child) => {
    if (!line) return void child.stdin.end();
    const order = JSON.parse(line);
    if (order.token !== token || child.stdin.writableEnded) return;
    child.stdin.end();
    this.send({ kind: 'listen' });
    // OpenCode may have been suspended, and the user has been told that this failed.
    if (Date.now() > order.until) return;
    const problem = await this.#handlers.onOrder(order).catch(() => 'OpenCode refused it.');
    this.send({ kind: 'result', orderId: order.id, problem });
  });
}

/** What is left of a message that the service would drop: enough for the row to be right. */
const shrink = ({ kind, session: { id, directory }, subagentId, request }) => ({
  kind,
  session: { id, directory },
  subagentId,
  request: request && { id: request.id },
});

/** Fails at once if nobody reads it. */
async function openFifo(path) {
  const file = await open(path, constants.O_WRONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  const stats = await file.stat();
  if (stats.isFIFO() && stats.uid === process.getuid()) return file;
  await file.close();
  throw new Error('expected a FIFO of this user');
}

const hasReader = (path) =>
  openFifo(path).then(
    (file) => file.close().then(() => true),
    () => false,
  );

const findExisting = (path) => (existsSync(path) ? path : findExisting(dirname(path)));
