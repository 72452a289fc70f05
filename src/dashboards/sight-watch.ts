// Finds out whether anybody can see a dashboard's frames, and so which request has been seen in it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '../state/sessions/store.ts';
import {
  type DashboardLocation,
  findOutlet,
  findOwnPane,
  findPresence,
  whileStalled,
} from '../state/sight/presence.ts';
import type { Servers } from '../tmux/watch/servers.ts';
import { StallWatch, type Watched } from './stall-watch.ts';

/** `onChange` is called when a dashboard's focus, or the request that it has in sight, has changed. */
export type SightParts = { store: Store; servers: Servers; onChange(): void };

/** Starting a process holds up the service, so a check waits this long for the frame to go first. */
export const AFTER_FRAME_MS = 30;

export class SightWatch {
  readonly stalls: StallWatch;
  seenRequestId?: string;
  /** Unlike `#drawnRequestId`, this is also true where sight is in doubt. */
  showsRequest = false;
  readonly #location: DashboardLocation;
  readonly #parts: SightParts;
  #drawnRequestId?: string;
  #nextFrameCheck?: Promise<void>;

  constructor(location: DashboardLocation, parts: SightParts, terminal: Omit<Watched, 'findOutlet'>) {
    this.#location = location;
    this.#parts = parts;
    this.stalls = new StallWatch({ ...terminal, findOutlet: () => findOutlet(parts.store.getState(), location) });
  }

  get presence() {
    const presence = findPresence(this.#parts.store.getState(), this.#location);
    return this.stalls.isStalled ? whileStalled(presence) : presence;
  }

  /** Asks tmux. A terminal that names no server may still be a pane of one, whose variables were unset. */
  async look(): Promise<void> {
    const { store, servers } = this.#parts;
    const socket = findOwnPane(store.getState(), this.#location)?.socket ?? this.#location.socket;
    await (socket ? servers.look(socket) : servers.lookAtAll());
  }

  /** A request that was seen never pages, and no hook tells of a suspended client, so tmux is asked first. */
  async noteSeen(requestId: string | undefined): Promise<void> {
    this.showsRequest = requestId !== undefined;
    if (requestId === this.#drawnRequestId) return;
    this.#drawnRequestId = requestId;
    if (requestId) await this.checkFrame();
    if (requestId !== this.#drawnRequestId) return;
    if (this.presence.sight !== 'seen') this.#drawnRequestId = undefined;
    this.seenRequestId = this.#drawnRequestId;
    this.#parts.onChange();
  }

  /** Finds out whether the latest frame is in sight. Calls about the same frame share the work. */
  checkFrame(): Promise<void> {
    this.#nextFrameCheck ??= sleep(AFTER_FRAME_MS).then(async () => {
      this.#nextFrameCheck = undefined;
      await this.look();
      if (this.showsRequest && this.presence.sight !== 'unseen') await this.stalls.check();
    });
    return this.#nextFrameCheck;
  }
}
