// Names a session among the others. The work is kept for as long as no session's identity changes.
import { type Description, describeSession, type Identity } from './naming.ts';
import type { SessionView } from './snapshot.ts';

type Roster = { identities: Identity[]; byKey: Map<string, Identity> };

/** Dashboards with and without UTF-8, pages and a receipt may each have their own. */
const MOST_ROSTERS = 4;

const rosterOfList = new WeakMap<SessionView[], Roster>();
const rosterOfText = new Map<string, Roster>();

export function nameSession(
  session: SessionView,
  all: SessionView[],
  width: number,
  separatorWidth: number,
): Description {
  const { identities, byKey } = findRoster(all);
  return describeSession(byKey.get(session.key) ?? identityOf(session), identities, width, separatorWidth);
}

/** As ssh and scp write a place on another host. */
export const projectWithHost = ({ host, project }: SessionView) => (host ? `${host}:${project}` : project);

function identityOf(session: SessionView) {
  const { key, id, project, name, repo, branch, place } = session;
  const unlessProject = (text?: string) => (text === project ? undefined : text);
  return {
    key,
    id,
    project: projectWithHost(session),
    name,
    repo: unlessProject(repo),
    branch: unlessProject(branch),
    place,
  };
}

function findRoster(all: SessionView[]): Roster {
  const known = rosterOfList.get(all);
  if (known) return known;
  const identities = all.map(identityOf).sort((a, b) => (a.key < b.key ? -1 : 1));
  const text = JSON.stringify(identities);
  const roster = rosterOfText.get(text) ?? { identities, byKey: new Map(identities.map((each) => [each.key, each])) };
  rosterOfText.delete(text);
  rosterOfText.set(text, roster);
  for (const old of [...rosterOfText.keys()].slice(0, -MOST_ROSTERS)) rosterOfText.delete(old);
  rosterOfList.set(all, roster);
  return roster;
}
