// With no daemon, no hook tells of a Yes in Codex's own dialog until the command is over. The pane's title does.
import type { SessionRef, WatchContext } from '../../agent.ts';
import { eventAbout } from '../../shared/events.ts';
import { pollTitles } from '../../shared/title-poll.ts';

const AT_DIALOG = 'Action Required';
const CHECK_MS = 400;

export function watchDialogs(context: WatchContext) {
  /** The waits whose dialog the title has shown. If the user has set a title of their own, it may never do so. */
  const shown = new Set<string>();
  return pollTitles(context, {
    needsTitle: (session) => listDialogs(session).length > 0,
    // Nobody answers in a pane that they cannot see.
    pauseFor: ({ sight }) => (sight === 'unseen' ? Infinity : CHECK_MS),
    read(session, title) {
      for (const id of listDialogs(session)) {
        if (title.includes(AT_DIALOG)) shown.add(id);
        else if (shown.has(id)) context.report(eventAbout(session, { kind: 'settled', id }));
      }
      const open = context.listSessions().flatMap(listDialogs);
      for (const id of shown) if (!open.includes(id)) shown.delete(id);
    },
  });
}

/** The ids of the waits whose dialog is not hidden. Only a wait that a hook told of has a fingerprint. */
const listDialogs = ({ waits }: SessionRef) =>
  waits.filter(({ fingerprint, request }) => fingerprint && !request?.hidesDialog).flatMap(({ id }) => id ?? []);
