// The way to each session's next prompt: the mods that listen, by the pid of their Claude Code.
import { basename } from 'node:path';
import type { Incoming } from '../../../hooks/fifo.ts';
import { parseJson } from '../../../hooks/json.ts';
import type { Session } from '../../../state/sessions/model.ts';
import { logFault } from '../../../system/log.ts';
import { isAlive } from '../../../system/signal.ts';
import type { WatchContext } from '../../agent.ts';
import { processId } from '../../shared/fields.ts';
import { CLAUDE } from '../identity.ts';
import { type ChannelReport, channelMessage } from './channel-messages.ts';
import { type Listener, Mod } from './mod-connection.ts';
import { RunningFifo } from './running-fifo.ts';

const MOST_MODS = 256;
const CHECK_MS = 4000;

export class Channels {
  readonly #context: WatchContext;
  readonly #mods = new Map<number, Mod>();
  readonly #running = new RunningFifo();
  #published = '';
  #hasFailed = false;

  constructor(context: WatchContext) {
    this.#context = context;
  }

  tend(): void {
    if (this.#context.getState().hasFollowUps) void this.#holdFifo();
    for (const [pid, mod] of this.#mods) {
      if (isAlive(pid)) continue;
      mod.close('That session has ended.');
      this.#mods.delete(pid);
    }
    const pids = [...this.#mods].flatMap(([pid, mod]) => (mod.check() ? pid : []));
    if (pids.join() === this.#published) return;
    this.#published = pids.join();
    this.#context.dispatch({ type: 'prompt-channels', agentId: CLAUDE.id, channels: pids.map((pid) => ({ pid })) });
  }

  handle({ pid, payload, variables, reply }: Incoming): void {
    const json = parseJson(payload);
    const message = json.problem === undefined ? channelMessage.safeParse(json.value).data : undefined;
    const parent = processId.safeParse(variables.PARENT_PID).data;
    if (message?.kind === 'check') return void this.#check().then((report) => reply?.send(JSON.stringify(report)));
    if (message?.kind === 'done' && parent) this.#mods.get(parent)?.finish(message.id, message.problem);
    const isTaken = message?.kind === 'listen' && parent && reply && this.#accept(parent, message.load, { pid, reply });
    if (!isTaken) void reply?.send('');
    this.tend();
  }

  async prompt({ id, origin }: Session, text: string, gone: AbortSignal): Promise<string | undefined> {
    if (text.trimStart().startsWith('/')) return 'Claude Code takes a leading / only in its own window.';
    const mod = this.#mods.get(origin.pid ?? 0);
    return mod ? mod.order({ sessionId: id, text }, gone) : 'That session has ended.';
  }

  close(): void {
    // First, or the mods would come straight back to a service that is stopping.
    this.#running.close();
    for (const mod of this.#mods.values()) mod.close('The service stopped. If it was queued, Claude still has it.');
    this.#mods.clear();
  }

  /** Nothing takes the place of a mod that still listens. */
  #accept(parent: number, load: string, listener: Listener): boolean {
    const known = this.#mods.get(parent);
    if (known ? known.isListening : this.#mods.size >= MOST_MODS) return false;
    const mod = known?.load === load ? known : new Mod(load);
    if (mod !== known) known?.close('Claude Code reloaded its plugins. If it was queued, it may still arrive.');
    this.#mods.set(parent, mod);
    mod.listen(listener);
    return true;
  }

  async #check(): Promise<ChannelReport> {
    const sessions = [...this.#context.getState().sessions.values()].filter(
      ({ agent, origin, isSpare }) => agent.id === CLAUDE.id && origin.kind !== 'headless' && !isSpare,
    );
    const names = await Promise.all(
      sessions.map(async ({ origin, directory }) => {
        const mod = this.#mods.get(origin.pid ?? 0);
        return mod && !(await mod.order(undefined, AbortSignal.timeout(CHECK_MS))) ? [] : basename(directory);
      }),
    );
    const silent = names.flat();
    return { answered: sessions.length - silent.length, silent };
  }

  async #holdFifo(): Promise<void> {
    try {
      await this.#running.hold();
      this.#hasFailed = false;
    } catch (error) {
      if (!this.#hasFailed) logFault("opening the pipe for Claude's mods", error);
      this.#hasFailed = true;
    }
  }
}
