// One open dashboard: a view, on the terminal of a client that waits for it to end.
import type { HeldRequests } from '../hooks/held-requests.ts';
import type { ReplyChannel } from '../hooks/reply.ts';
import { locate } from '../state/location.ts';
import {
  type DashboardLocation,
  findOwnPane,
  findPopupClient,
  findPresence,
  isOrphaned,
  type Presence,
} from '../state/presence.ts';
import { listRequests } from '../state/rows.ts';
import type { Store } from '../state/store.ts';
import { logFault } from '../system/log.ts';
import { describeProcesses } from '../system/processes.ts';
import { isAlive } from '../system/signal.ts';
import { capturePane } from '../tmux/panes.ts';
import type { Host, Size } from '../ui/host.ts';
import { InkCanvas } from '../ui/ink-canvas.tsx';
import type { Input } from '../ui/input.ts';
import { Terminal } from '../ui/terminal.ts';
import { View } from '../ui/view.ts';
import { goBack } from './back.ts';
import type { Servers } from './servers.ts';

/** What bin/dashboard.sh is told. After `again` it attaches anew. */
export type Ending = 'closed' | 'again' | 'stale' | 'refused' | 'failed';

export type Client = {
  pid: number;
  reply: ReplyChannel;
  location: DashboardLocation;
  tmuxSession: string;
  size: Size;
  hasColour: boolean;
};

export type Surroundings = Pick<Host, 'keyboard' | 'emptyAdvice'> & {
  store: Store;
  servers: Servers;
  requests: HeldRequests;
  onFocusChange(): void;
  onEnd(): void;
};

const JOB_CHECK_MS = 1000;
/** Starting a process holds up the service, so the frame goes first. */
const AFTER_FRAME_MS = 30;

export class Dashboard {
  readonly #client: Client;
  readonly #around: Surroundings;
  readonly #terminal: Terminal;
  readonly #canvas: InkCanvas;
  #view?: View;
  #jobCheckedAt = -Infinity;
  #hasEnded = false;

  /** Throws unless the client's terminal is the user's own. */
  constructor(client: Client, around: Surroundings) {
    this.#client = client;
    this.#around = around;
    const hangUp = () => void this.end('closed');
    this.#terminal = new Terminal(client.location.tty, (inputs) => this.#hear(inputs), hangUp);
    this.#canvas = new InkCanvas(this.#terminal.stream, client.hasColour);
    this.#open().catch((error) => this.#fail(error));
  }

  get presence(): Presence {
    return findPresence(this.#around.store.getState(), this.#client.location);
  }

  resize(size: Size): void {
    this.#client.size = size;
    this.#view?.resize(size);
  }

  /** Ends it if its client is gone, or if it is a pinned pane with nothing left beside it. */
  closeIfOrphaned(): void {
    if (!isAlive(this.#client.pid)) void this.end('closed', true);
    else if (isOrphaned(this.#around.store.getState(), this.#client.location)) void this.end('closed');
  }

  async end(ending: Ending, restoreScreen = false): Promise<void> {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#view?.end();
    this.#canvas.end();
    this.#terminal.close(restoreScreen);
    this.#around.onEnd();
    await this.#client.reply.send(ending);
  }

  async #open(): Promise<void> {
    const { location } = this.#client;
    const { store } = this.#around;
    // Its focus decides whether a pane opens on the glance. Otherwise the first frame need not wait for tmux.
    const mustLookFirst = !location.isPopup && location.socket && listRequests(store.getState()).length > 0;
    if (mustLookFirst) await this.#look();
    if (this.#hasEnded) return;
    const canvas = { draw: this.#canvas.draw.bind(this.#canvas), onError: (error: unknown) => this.#fail(error) };
    this.#view = new View(this.#createHost(), canvas, this.#client.size);
    await new Promise((resolve) => setTimeout(resolve, AFTER_FRAME_MS));
    if (!mustLookFirst) await this.#look();
    if (!location.isPopup) return;
    // A plain display-popup names no client. It is the one that was used last, now, and perhaps not by the time of Back.
    const server = store.getState().servers.get(location.socket ?? '');
    const clients = server?.clients.filter(({ isControl, isSuspended }) => !isControl && !isSuspended) ?? [];
    const guess = clients.find(({ sessionId }) => sessionId === this.#client.tmuxSession) ?? clients[0];
    const client = server && location.client ? findPopupClient(server, location) : guess;
    if (client) location.client = { name: client.name, pid: client.pid };
    this.#around.onFocusChange();
    this.#view?.redraw();
  }

  #createHost(): Host {
    const { store, servers, requests, keyboard, emptyAdvice } = this.#around;
    const { location } = this.#client;
    return {
      store,
      keyboard,
      emptyAdvice,
      presence: () => this.presence,
      verify: async () => {
        const [isForeground] = await Promise.all([this.#checkJob(), this.#look()]);
        return isForeground && !this.#hasEnded ? this.presence.blockedReason : 'This is not the foreground job.';
      },
      answer: (requestId, decision) => requests.answer(requestId, decision),
      back: async (sessionKey) => {
        const own = findOwnPane(store.getState(), location);
        const socket = own?.socket ?? location.socket;
        const caller = { socket: socket ?? '', client: location.client?.name, paneId: own?.pane.id };
        const problem = await goBack(store, servers, sessionKey, caller);
        if (!problem && location.isPopup && !own) void this.end('closed');
        return problem;
      },
      capture: async (sessionKey) => {
        const session = store.getState().sessions.get(sessionKey);
        const location = session && locate(store.getState(), session);
        return location?.pane ? capturePane(location.ref.socket, location.pane.id) : '';
      },
      close: () => void this.end('closed'),
    };
  }

  /** Job control does not reach the service: with its client stopped or killed, it would read what is typed at the shell. */
  #hear(inputs: Input[]): void {
    if (!isAlive(this.#client.pid)) return void this.end('closed', true);
    const focus = inputs.findLast((input) => input.kind === 'focus');
    if (focus) this.#client.location.hasFocus = focus.isFocused;
    this.#view?.hear(inputs);
    if (focus) this.#around.onFocusChange();
    if (performance.now() - this.#jobCheckedAt < JOB_CHECK_MS) return;
    this.#jobCheckedAt = performance.now();
    setTimeout(() => this.#hasEnded || void this.#checkJob(), AFTER_FRAME_MS);
  }

  async #checkJob(): Promise<boolean> {
    const [info] = await describeProcesses([this.#client.pid]);
    if (info && !info.isForeground) void this.end('again', true);
    return info?.isForeground ?? false;
  }

  async #look(): Promise<void> {
    const { store, servers } = this.#around;
    const socket = findOwnPane(store.getState(), this.#client.location)?.socket;
    const sockets = new Set([socket ?? [], this.#client.location.socket ?? []].flat());
    await (sockets.size > 0 ? Promise.all([...sockets].map((each) => servers.look(each))) : servers.lookAtAll());
  }

  #fail(error: unknown): void {
    logFault('a dashboard', error);
    void this.end('failed');
  }
}
