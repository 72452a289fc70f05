// Reads the titles of an agent's panes, for as long as one of them may tell what no event does.
import { now } from '../../system/clock.ts';
import { coalesce } from '../../system/coalesce.ts';
import { listTitles } from '../../tmux/titles.ts';
import type { SessionRef, WatchContext } from '../agent.ts';

export type TitleReader = {
  needsTitle(session: SessionRef): boolean;
  /** How soon it needs it. With Infinity, its title is read only along with another session's. */
  pauseFor(session: SessionRef): number;
  read(session: SessionRef, title: string, askedAt: number): void;
};

export function pollTitles(context: WatchContext, { needsTitle, pauseFor, read }: TitleReader) {
  let timer: NodeJS.Timeout | undefined;
  let dueAt = Infinity;
  let isClosed = false;
  const listPolled = () => context.listSessions().filter((session) => session.origin.pane && needsTitle(session));

  const check = coalesce(async () => {
    const askedAt = now();
    for (const socket of new Set(listPolled().flatMap(({ origin }) => origin.pane?.socket ?? []))) {
      const titles = new Map((await listTitles(socket))?.map(({ pane, title }) => [pane.id, title]));
      for (const session of listPolled()) {
        const { pane } = session.origin;
        const title = pane?.socket === socket ? titles.get(pane.id) : undefined;
        // An event that came while tmux was being asked is newer than this title.
        if (title !== undefined && session.heardAt <= askedAt) read(session, title, askedAt);
      }
    }
    dueAt = Infinity;
    follow();
  });

  function follow(): void {
    const polled = listPolled();
    const nextAt = now() + Math.min(...polled.map(pauseFor));
    if (isClosed || (polled.length > 0 && nextAt >= dueAt)) return;
    clearTimeout(timer);
    dueAt = nextAt;
    if (dueAt < Infinity) timer = setTimeout(check, dueAt - now());
  }

  function close(): void {
    isClosed = true;
    clearTimeout(timer);
  }

  return { follow, close };
}
