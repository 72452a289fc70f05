// One open dashboard: a view, on the terminal of a client that waits for it to end.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ReplyChannel } from '../hooks/reply.ts';
import type { Caller } from '../source/back.ts';
import type { Store } from '../state/sessions/store.ts';
import {
  type DashboardLocation,
  findOutlet,
  findOwnPane,
  findPopupClient,
  findPresence,
  isOrphaned,
  type Presence,
  whileStalled,
} from '../state/sight/presence.ts';
import { logFault } from '../system/log.ts';
import { describeProcesses } from '../system/processes.ts';
import { isAlive } from '../system/signal.ts';
import { restylePopup } from '../tmux/popup-style.ts';
import { describeKey, listBoundKeys } from '../tmux/setup/keys.ts';
import type { Servers } from '../tmux/watch/servers.ts';
import { catchUp, type Host, type Size } from '../ui/state/environment.ts';
import type { Input } from '../ui/terminal/input.ts';
import { Terminal } from '../ui/terminal/terminal.ts';
import { View } from '../ui/view.tsx';
import { StallWatch } from './stall-watch.ts';

/** What bin/dashboard.sh is told. After `again` it attaches anew. */
export type Ending = 'closed' | 'again' | 'stale' | 'refused' | 'failed';

export type DashboardClient = {
  pid: number;
  reply: ReplyChannel;
  location: DashboardLocation;
  /** The tmux session that it was opened in, like `$2`. */
  tmuxSession: string;
  hasColour: boolean;
};

export type Surroundings = Pick<Host, 'source' | 'preferences' | 'outbox' | 'timing' | 'emptyAdvice'> & {
  store: Store;
  servers: Servers;
  goBack(sessionKey: string, caller: Caller): Promise<string | undefined>;
  /** Its focus, or the request that it has in sight, has changed. */
  onChange(): void;
  onEnd(): void;
};

const JOB_CHECK_MS = 1000;
/** Starting a process holds up the service, so the frame goes first. */
const AFTER_FRAME_MS = 30;
/** How long a pane's first frame waits to learn whether it has the focus. */
const FIRST_LOOK_MS = 300;

export class Dashboard {
  seenRequestId?: string;
  readonly #client: DashboardClient;
  readonly #location: DashboardLocation;
  readonly #around: Surroundings;
  readonly #terminal: Terminal;
  readonly #stalls: StallWatch;
  #drawnRequestId?: string;
  /** Unlike `#drawnRequestId`, this also holds where sight is in doubt. */
  #showsRequest = false;
  #nextFrameCheck?: Promise<void>;
  #view?: View;
  /** What is typed before the first frame. After that there is none. */
  #early?: Input[] = [];
  #jobCheckedAt = -Infinity;
  #inputAt = -Infinity;
  #backCount = 0;
  #hasEnded = false;

  /** Throws unless the client's terminal is the user's own. */
  constructor(client: DashboardClient, around: Surroundings) {
    this.#client = client;
    this.#location = client.location;
    this.#around = around;
    const hangUp = () => void this.end('closed');
    this.#terminal = new Terminal(client.location.tty, (inputs) => this.#handleInputs(inputs), hangUp);
    this.#stalls = new StallWatch({
      findOutlet: () => findOutlet(around.store.getState(), this.#location),
      isDrawing: () => this.#terminal.stream.writableLength > 0,
      onChange: () => this.refresh(),
    });
    this.#open().catch((error) => this.#fail(error));
  }

  get presence(): Presence {
    const presence = findPresence(this.#around.store.getState(), this.#location);
    return this.#stalls.isStalled ? whileStalled(presence) : presence;
  }

  resize(size: Size): void {
    this.#location.size = size;
    this.#view?.resize(size);
  }

  refresh(): void {
    this.#view?.refresh();
  }

  /** It may have been hidden in a way that tmux does not report. */
  interrupt(): void {
    this.#view?.interrupt();
  }

  /** Ends it if its client is gone, or if it is a pinned pane with nothing left beside it. */
  closeIfOrphaned(): void {
    if (!isAlive(this.#client.pid)) void this.end('closed', true);
    else if (isOrphaned(this.#around.store.getState(), this.#location)) void this.end('closed');
  }

  async end(ending: Ending, restoreScreen = false): Promise<void> {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#stalls.end();
    this.#view?.end();
    this.#terminal.close(restoreScreen);
    this.#around.onEnd();
    await this.#client.reply.send(ending);
  }

  async #open(): Promise<void> {
    const { isPopup, socket } = this.#location;
    const looksFirst = Boolean(socket) && !isPopup;
    await (looksFirst && Promise.race([this.#look(), sleep(FIRST_LOOK_MS)]));
    if (this.#hasEnded) return;
    this.#view = new View(this.#createHost(), this.#terminal.stream, this.#location.size, (error) => this.#fail(error));
    await this.#view.mounted;
    const early = this.#early ?? [];
    this.#early = undefined;
    if (early.length > 0) this.#view.handleInputs(early);
    if (looksFirst) return;
    await sleep(AFTER_FRAME_MS);
    await this.#look();
    if (isPopup) this.#notePopupClient();
    this.refresh();
    this.#around.onChange();
  }

  /** A plain display-popup names no client. It is the one that was used last, now, and perhaps not later. */
  #notePopupClient(): void {
    const { socket = '', client: named } = this.#location;
    const server = this.#around.store.getState().servers.get(socket);
    const clients = server?.clients.filter(({ isControl, isSuspended }) => !isControl && !isSuspended) ?? [];
    const guess = clients.find(({ sessionId }) => sessionId === this.#client.tmuxSession) ?? clients[0];
    const client = server && named ? findPopupClient(server, this.#location) : guess;
    if (client) this.#location.client = { name: client.name, pid: client.pid };
    // A popup that beckon opened names its client, and has its colours already.
    if (client && !named && !findOwnPane(this.#around.store.getState(), this.#location))
      void restylePopup(socket, client);
  }

  #createHost(): Host {
    const { store, source, preferences, outbox, timing, emptyAdvice } = this.#around;
    return {
      ...{ source, preferences, outbox, timing, emptyAdvice },
      hasColour: this.#client.hasColour,
      isPopup: this.#location.isPopup,
      presence: () => this.presence,
      lookAgain: () => {
        // A glance asks for this whenever its wait begins.
        this.#showsRequest = source.read().requests.length > 0;
        void this.#checkFrame();
      },
      verify: async () => {
        const [isForeground] = await Promise.all([this.#checkJob(), this.#look()]);
        await this.#stalls.checkBeforeAnswer();
        this.refresh();
        return isForeground && !this.#hasEnded ? undefined : 'This is not the foreground job.';
      },
      noteSeen: (requestId) => void this.#noteSeen(requestId),
      goToPane: (sessionKey) => this.#goToPane(sessionKey),
      listTmuxKeys: async () => {
        const { socket } = this.#location;
        const keys = socket ? await listBoundKeys(socket, store.getState().settings.tmux) : [];
        return keys?.flatMap(({ key, role }) => (key ? { key, does: describeKey(role) } : [])) ?? [];
      },
      close: () => void this.end('closed'),
    };
  }

  /** A request that was seen never pages, and no hook tells of a suspended client, so tmux is asked first. */
  async #noteSeen(requestId: string | undefined): Promise<void> {
    this.#showsRequest = requestId !== undefined;
    if (requestId === this.#drawnRequestId) return;
    this.#drawnRequestId = requestId;
    if (requestId) await this.#checkFrame();
    if (requestId !== this.#drawnRequestId) return;
    if (this.presence.sight !== 'seen') this.#drawnRequestId = undefined;
    this.seenRequestId = this.#drawnRequestId;
    this.#around.onChange();
  }

  /** Finds out whether the latest frame is in sight. Calls about the same frame share the work. */
  #checkFrame(): Promise<void> {
    this.#nextFrameCheck ??= sleep(AFTER_FRAME_MS).then(async () => {
      this.#nextFrameCheck = undefined;
      await this.#look();
      if (this.#showsRequest && this.presence.sight !== 'unseen') await this.#stalls.check();
    });
    return this.#nextFrameCheck;
  }

  async #goToPane(sessionKey: string): Promise<string | undefined> {
    const { store, source, goBack } = this.#around;
    const count = ++this.#backCount;
    // The second half of a double press would land in that session's dialog, where Enter allows.
    if (source.read().sessions.some(({ key, state }) => key === sessionKey && state === 'waiting'))
      await this.#waitForSilence();
    if (this.#hasEnded || count !== this.#backCount) return undefined;
    const { socket = '', client, isPopup } = this.#location;
    const own = findOwnPane(store.getState(), this.#location);
    const caller = { socket: own?.socket ?? socket, client: client?.name, paneId: own?.pane.id };
    const problem = await goBack(sessionKey, caller);
    if (!problem && isPopup && !own) void this.end('closed');
    return problem;
  }

  async #waitForSilence(): Promise<void> {
    const timeLeft = () => this.#inputAt + this.#around.timing().settle - performance.now();
    while (timeLeft() > 0) {
      await sleep(timeLeft());
      await catchUp();
    }
  }

  /** Job control does not reach the service: with its client stopped or killed, it would read what is typed at the shell. */
  #handleInputs(inputs: Input[]): void {
    if (!isAlive(this.#client.pid)) return void this.end('closed', true);
    this.#inputAt = performance.now();
    const focus = inputs.findLast((input) => input.kind === 'focus');
    if (focus) this.#location.hasFocus = focus.isFocused;
    this.#stalls.noteInput(this.#showsRequest);
    // The user may have moved to another terminal.
    if (this.#stalls.isStalled) void this.#checkFrame();
    if (this.#early) this.#early = this.#early.concat(inputs);
    else this.#view?.handleInputs(inputs);
    if (focus) this.#around.onChange();
    if (performance.now() - this.#jobCheckedAt < JOB_CHECK_MS) return;
    this.#jobCheckedAt = performance.now();
    setTimeout(() => this.#hasEnded || void this.#checkJob(), AFTER_FRAME_MS);
  }

  async #checkJob(): Promise<boolean> {
    const [info] = await describeProcesses([this.#client.pid]);
    if (info && !info.isForeground) void this.end('again', true);
    // Another process may have taken the client's pid.
    return info?.isForeground === true && info.tty === this.#location.tty;
  }

  /** A terminal that names no server may still be a pane of one, with its variables taken away. */
  async #look(): Promise<void> {
    const { store, servers } = this.#around;
    const socket = findOwnPane(store.getState(), this.#location)?.socket ?? this.#location.socket;
    await (socket ? servers.look(socket) : servers.lookAtAll());
  }

  #fail(error: unknown): void {
    logFault('a dashboard', error);
    void this.end('failed');
  }
}
