// Sends prompts to Claude Code, through the mod that listens in each of its processes.
import { basename } from 'node:path';
import type { Incoming } from '../../../hooks/fifo.ts';
import { isAlive } from '../../../system/signal.ts';
import type { Controls, SessionRef, WatchContext } from '../../agent.ts';
import { type Listener, Orders } from '../../shared/orders.ts';
import { SESSION_ENDED } from '../../shared/prompt-queue.ts';
import { processId, readJson } from '../../shared/schemas.ts';
import { type ChannelReport, channelMessage } from './channel-messages.ts';
import { RunningFifo } from './running-fifo.ts';

const MOST_MODS = 256;
const CHECK_MS = 4000;
/** Between two orders, a mod takes a moment to listen again. */
const RETURN_MS = 6000;
const NO_ANSWER = "beckon's plugin in that session does not answer.";

/** `load` changes when Claude Code loads its plugins again. */
type Mod = { load: string; orders: Orders; isReachable: boolean };

export function openChannels(context: WatchContext) {
  /** By the pid of Claude Code. */
  const mods = new Map<number, Mod>();
  const running = new RunningFifo();

  function tend(): void {
    if (context.hasFollowUps()) void running.keepOpen();
    for (const [pid, mod] of mods) {
      if (!isAlive(pid)) {
        mod.orders.close(SESSION_ENDED);
        mods.delete(pid);
      } else if (mod.orders.checkHeardWithin(RETURN_MS) !== mod.isReachable) {
        mod.isReachable = !mod.isReachable;
        context.report({ type: 'controls-changed' });
      }
    }
  }

  function handle({ pid, payload, variables, reply }: Incoming): void {
    const { data: message } = readJson(payload, channelMessage);
    const parent = processId.safeParse(variables.PARENT_PID).data;
    if (message?.kind === 'check') {
      void check().then((report) => reply?.send(JSON.stringify(report)));
      return;
    }
    if (message?.kind === 'done' && parent) mods.get(parent)?.orders.confirm(message.id, message.problem);
    const isTaken = message?.kind === 'listen' && parent && reply && accept(parent, message.load, { pid, reply });
    if (!isTaken) void reply?.send('');
    tend();
  }

  function controlsOf({ id, origin }: SessionRef): Partial<Controls> {
    const mod = mods.get(origin.pid ?? 0);
    if (!mod?.isReachable) return {};
    return {
      async prompt({ text }, signal) {
        if (text.trimStart().startsWith('/')) return 'Claude Code takes a leading / only in its own window.';
        return mod.orders.send({ prompt: { sessionId: id, text } }, { signal });
      },
    };
  }

  function close(): void {
    // This comes first, or the mods would connect again to a service that is stopping.
    running.close();
    for (const { orders } of mods.values()) orders.close('The service stopped. If it was queued, Claude still has it.');
    mods.clear();
  }

  /** A mod that still listens is never replaced. */
  function accept(parent: number, load: string, listener: Listener): boolean {
    const known = mods.get(parent);
    if (known ? known.orders.isListening : mods.size >= MOST_MODS) return false;
    const mod = known?.load === load ? known : { load, orders: new Orders(NO_ANSWER), isReachable: false };
    if (mod !== known) known?.orders.close('Claude Code reloaded its plugins. If it was queued, it may still arrive.');
    mods.set(parent, mod);
    mod.orders.listen(listener);
    return true;
  }

  async function check(): Promise<ChannelReport> {
    const sessions = context.listSessions().filter(({ origin, isHidden }) => origin.kind !== 'headless' && !isHidden);
    // An empty order only asks for a sign of life.
    const ask = ({ origin }: SessionRef) =>
      mods.get(origin.pid ?? 0)?.orders.send({}, { patienceMs: CHECK_MS }) ?? NO_ANSWER;
    const problems = await Promise.all(sessions.map(ask));
    const silent = sessions.filter((_, index) => problems[index]).map(({ directory }) => basename(directory));
    return { answered: sessions.length - silent.length, silent };
  }

  return { tend, handle, controlsOf, close };
}
