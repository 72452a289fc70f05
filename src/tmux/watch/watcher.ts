// Follows one tmux server: reads its panes and clients into the state, and keeps its hooks and options up to date.
import type { Store } from '../../state/sessions/store.ts';
import { now } from '../../system/clock.ts';
import { coalesce } from '../../system/coalesce.ts';
import { log } from '../../system/log.ts';
import { type TmuxCommand, tmux } from '../call.ts';
import { PinnedKeeper } from '../pinned/keeper.ts';
import { closePinnedPanes } from '../pinned/toggle.ts';
import { SetupKeeper } from '../setup/keeper.ts';
import { isListening } from '../sockets.ts';
import { type Look, lookAt } from './look.ts';
import { listMissingNudges, setNudges, unsetNudges } from './nudges.ts';
import { describeServer, halfPublished, NOTHING_PUBLISHED, type Published, publishChanges } from './status.ts';

/** tmux refuses a command line over 16 KB. */
const BATCH_BYTES = 12_000;
const OUT_OF_REACH = "the tmux on the service's PATH cannot talk to a server, which may be newer";
const NO_SERVER: Look['server'] = { pid: 0, isDefault: false, isUnsure: false, panes: new Map(), clients: [] };

export class ServerWatcher {
  readonly socket: string;
  readonly #store: Store;
  readonly setup = new SetupKeeper();
  readonly #pinned: PinnedKeeper;
  #latest?: Look;
  #published: Published = NOTHING_PUBLISHED;
  #nudgesAreStale = false;
  #wantedSince = 0;
  #isClosed = false;
  #hasSuccessor = false;

  constructor(socket: string, store: Store) {
    this.socket = socket;
    this.#store = store;
    this.#pinned = new PinnedKeeper(socket, () => void this.look());
  }

  get isAlive(): boolean {
    return this.#latest !== undefined;
  }

  /** Looks again, unless a look has already been asked for since `time`. */
  lookSince(time: number): void {
    if (time <= this.#wantedSince) return;
    this.#wantedSince = time;
    void this.look();
  }

  readonly look = coalesce(async () => {
    const at = now();
    const answer = await lookAt(this.socket);
    const isOutOfReach = answer === 'gone' && !this.#latest && (await isListening(this.socket));
    const look = isOutOfReach ? 'unsure' : answer;
    const before = this.#store.getState().servers.get(this.socket);
    const report = (server: Look['server']) =>
      this.#store.dispatch({ type: 'looked', socket: this.socket, server: { ...server, at } });
    if (look === 'unsure') {
      if (!before?.isUnsure)
        log(`${isOutOfReach ? OUT_OF_REACH : 'tmux did not answer'}; its panes count as out of sight`);
      report({ ...NO_SERVER, ...before, isUnsure: true });
      return;
    }
    this.#note(look === 'gone' ? undefined : look);
    report(look === 'gone' ? NO_SERVER : look.server);
    if (!this.#isClosed)
      void this.#pinned.keep(this.#latest?.windows ?? [], this.#store.getState().settings.tmux.paneColumns);
  });

  /** Sets the hooks and options that have changed. If none has, it runs no process. */
  readonly publish = coalesce(async () => {
    const look = this.#latest;
    if (!look) return;
    const state = this.#store.getState();
    const current = describeServer(state, this.socket);
    const handedOver = { ...NOTHING_PUBLISHED, unreadMarks: this.#hasSuccessor ? current.unreadMarks : '' };
    const wanted = this.#isClosed ? handedOver : current;
    const changeNudges = this.#isClosed ? unsetNudges : setNudges;
    const nudges = this.#nudgesAreStale ? changeNudges(look.hooks) : [];
    const before = this.#published;
    const commands = [...nudges, ...publishChanges(before, wanted)];
    this.#published = wanted;
    this.#nudgesAreStale = false;
    for (const batch of splitIntoBatches(commands)) {
      if (!(await tmux(this.socket, ...batch)).failure) continue;
      this.#published = halfPublished(before, wanted);
      return;
    }
    if (this.#isClosed) return;
    // Anything that happened before the hooks were set was missed.
    if (nudges.length > 0) void this.look();
    await this.setup.keep(this.socket, look, state.settings.tmux);
  });

  /** The pinned panes and the marks of unread sessions stay if another service is to take over. */
  async close(isLastService: boolean): Promise<void> {
    this.#isClosed = true;
    this.#hasSuccessor = !isLastService;
    await this.look();
    this.#nudgesAreStale = true;
    await this.publish();
    await this.#pinned.stop();
    if (isLastService && this.#latest) await closePinnedPanes(this.socket);
  }

  #note(look: Look | undefined): void {
    const isNewServer = look?.server.pid !== this.#latest?.server.pid;
    this.#latest = look;
    if (!look) return;
    // A service that crashed may have left its options, and hooks that name another beckon.
    if (isNewServer) this.#published = { windowStates: look.windowStates };
    if (isNewServer && look.unreadMarks.length > 0)
      this.#store.dispatch({ type: 'unread-marks', marks: look.unreadMarks });
    this.#nudgesAreStale ||= isNewServer || listMissingNudges(look.hooks).length > 0;
    this.setup.note(look, isNewServer);
  }
}

function splitIntoBatches(commands: TmuxCommand[]): TmuxCommand[][] {
  const batches: TmuxCommand[][] = [];
  let bytes = Infinity;
  for (const command of commands) {
    const size = Buffer.byteLength(command.join(' ')) + 2;
    if (bytes + size > BATCH_BYTES) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)?.push(command);
    bytes += size;
  }
  return batches;
}
