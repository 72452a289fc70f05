// No hook tells of a Yes until its tool has ended, and none ever tells of a No or of Esc in a dialog. The pane's title
// does. A title never starts a wait, since a command that is silent for 30 s gets the same title as a dialog.
import { now } from '../../system/clock.ts';
import { SECOND } from '../../text/duration.ts';
import type { SessionRef, WatchContext } from '../agent.ts';
import { eventAbout } from '../shared/events.ts';
import { pollTitles } from '../shared/title-poll.ts';

const READY = /^◇ /;
const DIALOG = /^✋ /;
const WORKING = /^[✦⏲] /;
/** How long the title may trail a hook. */
const TITLE_LAG = 2 * SECOND;
/** The title says Working until every Notification hook has ended, and one of the user's own may be slow. */
const DIALOG_LAG = 10 * SECOND;
const SHORTEST_PAUSE = SECOND / 2;
const PAUSE_IN_SIGHT = SECOND;
const LONGEST_PAUSE = 8 * SECOND;

export function watchTitles(context: WatchContext) {
  /** The sessions whose title has shown a dialog, each with its `heardAt` at that time. */
  const hadDialog = new Map<string, number>();
  return pollTitles(context, {
    needsTitle: ({ turn, paneState, isSuspended }) =>
      turn.phase === 'working' && paneState !== 'unlisted' && !isSuspended,
    pauseFor,
    read(session, title, askedAt) {
      const { key, heardAt, waits } = session;
      // After this long, a title counts as current anyway.
      for (const [other, at] of hadDialog) if (askedAt - at >= DIALOG_LAG) hadDialog.delete(other);
      if (DIALOG.test(title)) hadDialog.set(key, heardAt);
      const isCurrent = (lag: number) => hadDialog.get(key) === heardAt || askedAt - heardAt >= lag;
      if (READY.test(title) && isCurrent(TITLE_LAG)) context.report(eventAbout(session, { kind: 'interrupted' }));
      if (WORKING.test(title) && isCurrent(DIALOG_LAG) && waits.length > 0)
        context.report(eventAbout(session, { kind: 'settled' }));
    },
  });
}

/** Only the user can end a wait, so the title of a pane out of sight is read less and less often. */
function pauseFor({ waits, sight, heardAt }: SessionRef): number {
  const isWaiting = waits.length > 0;
  const longest = isWaiting && sight === 'seen' ? PAUSE_IN_SIGHT : LONGEST_PAUSE;
  return Math.min(longest, Math.max(isWaiting ? SHORTEST_PAUSE : TITLE_LAG, (now() - heardAt) / 4));
}
