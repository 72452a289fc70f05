// The one place that wires the parts together.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Incoming } from '../hooks/fifo.ts';
import { HeldRequests } from '../hooks/held-requests.ts';
import { readTmuxServer } from '../hooks/payload.ts';
import { nextPageDeadline } from '../pager/policy.ts';
import { nextDeadline } from '../state/deadlines.ts';
import { fromSystemDeadline } from '../system/clock.ts';
import { claudeFolder } from '../system/paths.ts';
import { goBack } from './back.ts';
import { Clock } from './clock.ts';
import { Commands } from './commands.ts';
import type { Ending } from './dashboard.ts';
import { Dashboards } from './dashboards.ts';
import { HookIntake } from './hook-intake.ts';
import { Inbox } from './inbox.ts';
import { LiveSettings } from './live-settings.ts';
import { Liveness } from './liveness.ts';
import { Memory } from './memory.ts';
import { Paging } from './paging.ts';
import { Registries } from './registries.ts';
import { Servers } from './servers.ts';

const CHORES_MS = 2000;
/** In case tmux's hooks were lost, every so many rounds of chores look at tmux while something waits. */
const LOOK_EVERY = 4;
const STOP_PATIENCE_MS = 4000;

/** Undefined if another service holds the lock. */
export async function startService(onStopped: () => void): Promise<Service | undefined> {
  await Dashboards.warmUp();
  let service: Service | undefined;
  const inbox = await Inbox.open((message) => service?.hear(message));
  if (inbox) service = new Service(inbox, onStopped);
  return service;
}

class Service {
  readonly #memory = new Memory();
  readonly #clock = new Clock(() => this.#checkEverything());
  readonly #store = this.#clock.store;
  readonly #settings = new LiveSettings(this.#store);
  readonly #servers = new Servers(this.#store, this.#memory);
  readonly #liveness = new Liveness(this.#store);
  readonly #registries = new Registries(this.#store, this.#servers, this.#memory);
  readonly #requests = new HeldRequests(this.#store);
  readonly #hooks = new HookIntake(this.#store, this.#requests, this.#servers);
  readonly #paging = new Paging(this.#store, this.#memory, (id) => void goBack(this.#store, this.#servers, id));
  readonly #dashboards = new Dashboards(this.#store, this.#servers, this.#requests, this.#registries);
  readonly #commands = new Commands(this.#store, this.#servers, this.#paging, this.#memory);
  readonly #inbox: Inbox;
  readonly #onStopped: () => void;
  #following?: NodeJS.Immediate;
  #isStopping = false;
  #rounds = 0;

  constructor(inbox: Inbox, onStopped: () => void) {
    this.#inbox = inbox;
    this.#onStopped = onStopped;
    // However many events one read of the FIFO holds, side effects run once, after the dashboards are drawn.
    this.#store.subscribe(() => {
      this.#following ??= setImmediate(() => this.#follow());
    });
    const { quietUntil, sockets, claudeFolders } = this.#memory.recalled;
    this.#store.dispatch({ type: 'quiet', until: quietUntil && fromSystemDeadline(quietUntil) });
    for (const socket of sockets) void this.#servers.look(socket);
    for (const folder of [claudeFolder(), ...claudeFolders]) this.#registries.watch(folder);
    setInterval(() => void this.#doChores(), CHORES_MS);
  }

  hear(message: Incoming): void {
    const { verb, variables, reply } = message;
    if (this.#isStopping) return void reply?.send(verb === 'attach' ? 'again' : '');
    this.#settings.refresh();
    if (variables.CLAUDE_CONFIG_DIR) this.#registries.watch(variables.CLAUDE_CONFIG_DIR);
    this.#registries.ensure();
    if (verb === 'hook') this.#hooks.hear(message);
    else if (verb === 'command') void this.#commands.hear(message);
    else if (verb === 'attach') this.#dashboards.attach(message);
    else if (verb === 'resize') this.#dashboards.resize(message);
    else if (verb === 'detach') this.#dashboards.detach(message);
    else void reply?.send('');
    const socket = verb === 'nudge' && readTmuxServer(variables)?.socket;
    if (socket) void this.#servers.look(socket);
  }

  /** A service that another has replaced leaves tmux to that one. */
  async stop(ending: Ending, isReplaced = false): Promise<void> {
    if (this.#isStopping) return;
    this.#isStopping = true;
    this.#requests.releaseAll();
    this.#hooks.close();
    const tidied = Promise.all([this.#paging.close(), isReplaced || this.#servers.close()]);
    await Promise.race([tidied, sleep(STOP_PATIENCE_MS)]);
    // Until now it answered tmux's hooks, which would otherwise take the silence for a crash.
    this.#inbox.close();
    await this.#dashboards.close(ending);
    this.#onStopped();
  }

  #follow(): void {
    this.#following = undefined;
    if (this.#isStopping) return;
    const state = this.#store.getState();
    this.#clock.tickAt(Math.min(nextDeadline(state), nextPageDeadline(state)));
    this.#paging.follow(state);
    this.#liveness.follow();
    this.#servers.follow(state);
    this.#dashboards.follow();
  }

  /** None of these starts a process while all is calm. */
  async #doChores(): Promise<void> {
    if (this.#isStopping) return;
    this.#clock.noticeSleep();
    this.#settings.refresh();
    this.#liveness.check();
    this.#registries.ensure();
    this.#servers.noticeDeaths();
    this.#dashboards.follow();
    const isWaiting = [...this.#store.getState().sessions.values()].some(({ waits }) => waits.length > 0);
    const isLookDue = ++this.#rounds % LOOK_EVERY === 0 && (isWaiting || this.#paging.hasPages);
    // No hook tells that a client was suspended, which the guard of a glance in sight must know.
    if (isLookDue || this.#store.getState().shownRequestIds.length > 0) void this.#servers.lookAtAll();

    const standing = await this.#inbox.keep();
    if (standing === 'restored') this.#memory.save();
    if (standing === 'replaced') await this.stop('again', true);
    if (standing === 'abandoned') await this.stop('closed');
  }

  #checkEverything(): void {
    void this.#servers.lookAtAll();
    void this.#liveness.checkClosely();
  }
}
