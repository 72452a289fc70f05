import { SESSION_STATES, type SessionView } from '../../../state/views/snapshot.ts';
import { gap, type Line, span, widthOf } from '../../../text/cells.ts';
import { formatDuration } from '../../../text/duration.ts';
import { Spread } from '../../components/styled.tsx';
import { STATE_TONES } from '../../components/wording.ts';
import { useDashboardState } from '../../hooks/use-dashboard.ts';

/** As many counts as fit, the most urgent first. */
export function ListHeading({ sessions, width }: { sessions: SessionView[]; width: number }) {
  const quiet = useDashboardState((state) => state.quiet);
  const quietFor = quiet?.forMs && width >= 40 ? ` ${formatDuration(quiet.forMs)}` : '';
  const right = quiet ? [span(` quiet${quietFor}`, 'dim')] : [];
  const room = width - widthOf(right);
  const left: Line = room >= 19 || sessions.length === 0 ? [span('beckon', 'strong'), gap(2)] : [];
  const states = SESSION_STATES.filter((state) => sessions.some((each) => each.state === state));
  for (const [index, state] of states.entries()) {
    const count = sessions.filter((each) => each.state === state).length;
    const tone = state === 'waiting' || state === 'failed' ? STATE_TONES[state] : 'dim';
    const next = [span(index ? ' · ' : '', 'dim'), span(`${count} ${state}`, tone)];
    if (widthOf(left) + widthOf(next) > room) break;
    left.push(...next);
  }
  return <Spread left={left} right={right} />;
}
