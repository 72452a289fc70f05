// What only the pane's title tells of a client's dialogs. With no daemon, no hook tells of a Yes until the command is
// over, and none tells of an MCP server's form at all.
import { randomUUID } from 'node:crypto';
import { SECOND } from '../../../text/duration.ts';
import type { SessionRef, WatchContext } from '../../agent.ts';
import { eventAbout } from '../../shared/events.ts';
import { pollTitles } from '../../shared/title-poll.ts';
import { CODEX } from '../events.ts';
import { showsDialog } from './title.ts';

const CHECK_MS = 400;
const WORKING_CHECK_MS = 2 * SECOND;

/** `onTitle` is given each title that is read. */
export function watchDialogs(context: WatchContext, onTitle: (session: SessionRef, title: string) => void) {
  /** The waits whose dialog the title has shown. If the user has set a title of their own, it may never do so. */
  const shown = new Set<string>();
  /** The sessions whose last title showed a dialog that nothing explains. */
  const suspects = new Set<string>();

  function settleAnswered(session: SessionRef, title: string): void {
    for (const id of listDialogs(session)) {
      if (showsDialog(title)) shown.add(id);
      else if (shown.has(id)) context.report(eventAbout(session, { kind: 'settled', id }));
    }
    const open = context.listSessions().flatMap(listDialogs);
    for (const id of shown) if (!open.includes(id)) shown.delete(id);
  }

  /** A title lags behind an answer, so it takes two in a row to tell of a new dialog. */
  function noticeUnexplained(session: SessionRef, title: string): void {
    const wasSuspect = suspects.delete(session.key);
    if (!showsDialog(title) || session.waits.length > 0) return;
    if (!wasSuspect) {
      suspects.add(session.key);
      return;
    }
    const id = randomUUID();
    shown.add(id);
    context.report(eventAbout(session, { kind: 'asked', id, fingerprint: id, need: { kind: 'window' } }));
  }

  return pollTitles(context, {
    needsTitle: (session) => listDialogs(session).length > 0 || worksAlone(session),
    pauseFor(session) {
      if (session.waits.length === 0) return suspects.has(session.key) ? CHECK_MS : WORKING_CHECK_MS;
      // Nobody answers in a pane that they cannot see.
      return session.sight === 'unseen' ? Infinity : CHECK_MS;
    },
    read(session, title) {
      settleAnswered(session, title);
      if (!worksAlone(session)) return;
      noticeUnexplained(session, title);
      onTitle(session, title);
    },
  });
}

const worksAlone = ({ agent, turn }: SessionRef) => agent === CODEX && turn.phase === 'working';

/** The ids of the waits whose dialog is not hidden. A wait that the daemon told of has no fingerprint. */
const listDialogs = ({ waits }: SessionRef) =>
  waits.filter(({ fingerprint, request }) => fingerprint && !request?.hidesDialog).flatMap(({ id }) => id ?? []);
