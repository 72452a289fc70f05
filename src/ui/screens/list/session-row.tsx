import { Box } from 'ink';
import { nameSession, projectWithHost } from '../../../state/views/names.ts';
import type { SessionView } from '../../../state/views/snapshot.ts';
import { fit, gap, type Line, span, widthOf } from '../../../text/cells.ts';
import { formatDuration } from '../../../text/duration.ts';
import { Spread, Styled } from '../../components/styled.tsx';
import {
  formatSessionStatus,
  hasSeveralAgents,
  IDENTITY_WIDTH,
  joinLines,
  STATE_TONES,
} from '../../components/wording.ts';

/** The widths that all rows in sight share. `status` is 0 where it takes a second line. */
export type Columns = { width: number; project: number; identity: number; status: number; badge: number };

type Props = { session: SessionView; all: SessionView[]; selected?: SessionView; columns: Columns };

const MARK_WIDTH = 4;
const SPACING = 2;
const WIDEST_PROJECT = 20;
const WIDEST_STATUS = 46;
/** Room for `59 min`, so that the columns do not jump as a wait grows. */
const BADGE_WIDTH = 6;
/** Below this the agent's name would crowd out the status. */
const AGENT_FROM = 32;

export function measureColumns(sessions: SessionView[], all: SessionView[], width: number, rowHeight: number): Columns {
  const project = Math.max(0, ...sessions.map((session) => widthOf(fit(projectWithHost(session), WIDEST_PROJECT))));
  const badge = Math.max(BADGE_WIDTH, ...sessions.map((session) => widthOf(formatBadge(session, all, width))));
  if (rowHeight > 1) return { width, project, identity: width - MARK_WIDTH, status: 0, badge };
  const room = width - MARK_WIDTH - SPACING - 1 - badge;
  const identity = Math.max(IDENTITY_WIDTH, room - WIDEST_STATUS, Math.ceil(room * 0.55));
  return { width, project, identity, status: room - identity, badge };
}

export function SessionRow({ session, all, selected, columns }: Props) {
  const isSelected = session === selected;
  const { state } = session;
  const pointer = span(isSelected ? '▸ ' : '  ', 'strong');
  const dot = span(state === 'ready' ? '○ ' : '● ', session.isLost ? 'dim' : STATE_TONES[state]);
  const [who, place] = formatWho(session, all, isSelected, columns);
  const badge = formatBadge(session, all, columns.width);
  const identity = <Spread left={[pointer, dot, ...who]} right={place} />;
  if (columns.status === 0) {
    const status = formatSessionStatus(session, columns.identity - (badge.length > 0 ? widthOf(badge) + 1 : 0));
    return (
      <Box flexDirection="column" flexShrink={0}>
        {identity}
        <Spread left={[gap(MARK_WIDTH), ...status]} right={badge} />
      </Box>
    );
  }
  return (
    <Box flexShrink={0} justifyContent="space-between">
      <Box width={MARK_WIDTH + columns.identity} marginRight={SPACING} flexDirection="column" flexShrink={0}>
        {identity}
      </Box>
      <Box flexGrow={1}>
        <Styled line={formatSessionStatus(session, columns.status + columns.badge - widthOf(badge))} />
      </Box>
      {badge.length > 0 && <Styled line={badge} />}
    </Box>
  );
}

/** Names line up after the projects, where that leaves room to tell sessions apart. */
function formatWho(session: SessionView, all: SessionView[], isSelected: boolean, columns: Columns): [Line, Line] {
  const shortfall = columns.project - widthOf(fit(projectWithHost(session), WIDEST_PROJECT));
  const linesUp = columns.identity - columns.project >= IDENTITY_WIDTH - 4;
  const padding = linesUp ? Math.min(shortfall, columns.identity - IDENTITY_WIDTH) : 0;
  const { project, name = '', repo = '', place = '' } = nameSession(session, all, columns.identity - padding, SPACING);
  const tone = session.isLost ? 'dim' : 'plain';
  const pieces = [[span(project, isSelected ? 'strong' : tone), gap(padding)], [span(name, tone)], [span(repo, 'dim')]];
  return [joinLines(pieces, gap(SPACING)), place ? [span(place, 'dim')] : []];
}

/** Says `here` if the user is in its pane, how long it has waited or `new`, and its agent if there are several. */
function formatBadge(session: SessionView, all: SessionView[], width: number): Line {
  const { state, ageMs, unread, isCurrent, isLost, agent } = session;
  const unreadMark = unread ? 'new' : '';
  const news = state === 'waiting' ? formatDuration(ageMs) : unreadMark;
  const here = [span(isCurrent ? 'here' : '', 'dim')];
  const note = [isLost ? span('lost', 'dim') : span(news, STATE_TONES[state])];
  const agentName = fit(hasSeveralAgents(all) && width >= AGENT_FROM ? agent : '', 8, 'dim');
  return joinLines([joinLines([here, note], gap(1)), agentName]);
}
