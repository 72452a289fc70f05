// "Implement this plan?", which a client asks by itself once the turn is over. No hook, request or title tells of that
// dialog (Codex 0.169). A turn that proposed a plan is taken to raise it, and the screen tells the rest.
import { randomUUID } from 'node:crypto';
import { now } from '../../../system/clock.ts';
import { logFault } from '../../../system/log.ts';
import { SECOND } from '../../../text/duration.ts';
import { keepMarkdown } from '../../../text/markdown/keep.ts';
import { tmux } from '../../../tmux/call.ts';
import type { SessionRef, WatchContext } from '../../agent.ts';
import { eventAbout } from '../../shared/events.ts';

/** The dialog is not the main agent's wait, since its turn stays over. */
const ASKER = 'plan dialog';
const DIALOG = /^ *Implement this plan\?[\s›]+1\. /m;
const CHECK_MS = 600;
/** A client has drawn its dialog this long after the turn's end, even on a busy machine. */
const DRAWN_MS = 2 * SECOND;

/** One session's last turn. `id` is that of its wait, if it gets one. */
type Ending = { id: string; at: number; lookedAt: number; wasShown: boolean; isDue: boolean };

export const isPlan = ({ subagentId }: SessionRef['waits'][number]) => subagentId === ASKER;

export function watchPlans(context: WatchContext, readPlan: (sessionId: string) => Promise<string | undefined>) {
  /** By the session's key. */
  const endings = new Map<string, Ending>();
  const findSession = (key: string) => context.listSessions().find((session) => session.key === key);
  let isClosed = false;

  /** Call this when a turn that proposed a plan has just been reported as over. */
  async function offer({ key }: SessionRef): Promise<void> {
    const session = findSession(key);
    if (session?.turn.phase !== 'ended') return;
    const { id } = endingOf(key);
    const ask = (asker: SessionRef, text?: string) =>
      context.report({ ...eventAbout(asker, { kind: 'asked', id, need: { kind: 'plan', text } }), subagentId: ASKER });
    ask(session);
    const text = await readPlan(session.id);
    const current = findSession(key);
    if (text && current?.waits.some((wait) => wait.id === id)) ask(current, keepMarkdown(text));
  }

  function follow(): void {
    const sessions = context.listSessions();
    const ended = sessions.filter(({ turn }) => turn.phase === 'ended');
    for (const key of endings.keys()) if (!ended.some((session) => session.key === key)) endings.delete(key);
    for (const session of sessions) {
      if (ended.includes(session)) schedule(session);
      else settle(session);
    }
  }

  /** Each ending gets a few looks, since nothing else may have told of its plan. Later only the user can close it. */
  function schedule(session: SessionRef): void {
    if (!session.origin.pane) return;
    const ending = endingOf(session.key);
    const isFresh = ending.lookedAt < ending.at + DRAWN_MS;
    const mayBeAnswered = session.waits.some(isPlan) && session.sight !== 'unseen';
    if (ending.isDue || !(isFresh || mayBeAnswered)) return;
    ending.isDue = true;
    const pause = mayBeAnswered || ending.lookedAt === 0 ? CHECK_MS : DRAWN_MS;
    setTimeout(() => look(session, ending).catch((error) => logFault('looking for a plan', error)), pause).unref();
  }

  async function look({ key, origin: { pane } }: SessionRef, ending: Ending): Promise<void> {
    if (isClosed || !pane || endings.get(key) !== ending) return;
    ending.lookedAt = now();
    const { stdout, failure } = await tmux(pane.socket, ['capture-pane', '-p', '-t', pane.id]);
    ending.isDue = false;
    const session = findSession(key);
    if (!session || endings.get(key) !== ending) return;
    if (DIALOG.test(stdout)) {
      ending.wasShown = true;
      if (!session.waits.some(isPlan)) await offer(session);
    } else if (!failure) {
      // A dialog with other words is never found, so then the wait lasts until the user has seen the pane.
      const wasSeen = session.sight === 'seen' && ending.lookedAt >= ending.at + DRAWN_MS;
      if (ending.wasShown || wasSeen) settle(session);
    }
    follow();
  }

  function settle(session: SessionRef): void {
    for (const { id } of session.waits.filter(isPlan)) context.report(eventAbout(session, { kind: 'settled', id }));
  }

  function endingOf(key: string): Ending {
    const ending = endings.get(key) ?? { id: randomUUID(), at: now(), lookedAt: 0, wasShown: false, isDue: false };
    endings.set(key, ending);
    return ending;
  }

  function close(): void {
    isClosed = true;
  }

  return { offer, follow, close };
}
