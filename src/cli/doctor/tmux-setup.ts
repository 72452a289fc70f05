// The keys and the segment, as a running server has them.

import { type Finding, failure, note, ok, runBeckon } from '../../setup/finding.ts';
import { abbreviateHome, settingsPath } from '../../system/paths.ts';
import { quoteWord } from '../../system/self.ts';
import { describeKeys, listBoundKeys } from '../../tmux/setup/keys.ts';
import { type Hindrance, listSessionsWithoutSegment, type TmuxSession } from '../../tmux/setup/segment.ts';
import { currentSettings } from '../settings.ts';

export async function checkKeys(socket: string): Promise<Finding[]> {
  const keys = await listBoundKeys(socket, currentSettings().tmux);
  if (!keys) return [failure('tmux keys', 'tmux did not list them', runBeckon('doctor'))];
  if (keys.length === 0) return [ok('tmux keys', 'none, as the settings ask')];
  const bound = keys.filter(({ key }) => key);
  const passedOver = bound.flatMap(({ key, wanted }) => (key?.toLowerCase() === wanted.toLowerCase() ? [] : wanted));
  const yours = passedOver.length > 0 ? ` (you have bound ${passedOver.join(' and ')} yourself)` : '';
  const unbound = keys.flatMap(({ key, wanted, role }) => {
    const cure = `Set tmux.${role} to a free key in ${abbreviateHome(settingsPath())}`;
    return key ? [] : note('tmux keys', `${wanted} is your own, or unknown to tmux`, cure);
  });
  return bound.length > 0 ? [ok('tmux keys', `prefix then ${describeKeys(bound)}${yours}`), ...unbound] : unbound;
}

export async function checkSegment(socket: string): Promise<Finding[]> {
  if (!currentSettings().tmux.segment) return [];
  const sessions = await listSessionsWithoutSegment(socket);
  if (sessions.length === 0)
    return [ok('segment', 'is in the status line, and shows when there is something to count')];
  return [...new Set(sessions.map(({ why }) => why))].map((why) =>
    describeHindrance(
      why,
      sessions.filter((session) => session.why === why),
    ),
  );
}

function describeHindrance(why: Hindrance, sessions: TmuxSession[]): Finding {
  const missing = `does not show in ${sessions.map(({ name }) => name).join(', ')}`;
  const without = 'Set tmux.segment to false to do without it';
  switch (why) {
    case 'status-off': {
      const commands = sessions.map(({ id }) => `set -t ${quoteWord(id)} status on`).join(" ';' ");
      return note('segment', `${missing}: the status line is off`, `${without}, or run: tmux ${commands}`);
    }
    case 'not-drawn':
      return note(
        'segment',
        `${missing}: status-format leaves it out, or its field is too short`,
        `Put #{@beckon_status} in your status-format, or raise the field's length. ${without}.`,
      );
    case 'absent':
      return note(
        'segment',
        `${missing}: it is in neither end of the status line`,
        'Put #{@beckon_status} in its status-right.',
      );
  }
}
