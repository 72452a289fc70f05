// Which sessions the list shows, and in what order.
import fuzzysort from 'fuzzysort';
import type { SessionView } from '../../../state/views/snapshot.ts';

/** Below this score, a word's letters are merely scattered over a long text. */
const LOOSEST_MATCH = 0.25;

/** Sessions come most urgent first, and so do their groups. */
export function arrangeSessions(sessions: SessionView[], query: string, isGrouped: boolean): SessionView[] {
  const words = query.normalize().split(' ').filter(Boolean);
  const matching = words.length > 0 ? sessions.filter((session) => matches(session, words)) : sessions;
  if (!isGrouped) return matching;
  const groups = new Map<string, SessionView[]>();
  for (const session of matching) {
    if (!groups.get(groupOf(session))?.push(session)) groups.set(groupOf(session), [session]);
  }
  return [...groups.values()].flat();
}

export const groupOf = ({ repo }: SessionView) => repo ?? 'No repository';

function matches(session: SessionView, words: string[]): boolean {
  const { project, name, repo, branch, folder, place, agent, host, figures, state, status } = session;
  const marks = [session.unread && 'new unread', session.asksYou && 'asks you', session.isCurrent && 'here'];
  const texts = [
    project,
    name,
    repo,
    branch,
    place,
    agent,
    host,
    figures.model,
    state,
    `${status.verb ?? ''} ${status.object}`,
    ...marks,
  ];
  // Prepared here, since fuzzysort would keep every plain text that it is given.
  const targets = texts.flatMap((text) => (text ? fuzzysort.prepare(text.normalize()) : []));
  // Nearly any short word can be spelled out of a long path, so that has to hold it as written.
  return words.every(
    (word) =>
      folder.toLowerCase().includes(word.toLowerCase()) ||
      targets.some((target) => (fuzzysort.single(word, target)?.score ?? 0) >= LOOSEST_MATCH),
  );
}
