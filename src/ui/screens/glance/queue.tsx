import { Box } from 'ink';
import type { RequestView, SessionView } from '../../../state/views/snapshot.ts';
import { span, widthOf } from '../../../text/cells.ts';
import { StyledLines } from '../../components/styled.tsx';
import { formatIdentity, formatStatus, IDENTITY_WIDTH } from '../../components/wording.ts';
import { useDashboard } from '../../hooks/use-dashboard.ts';
import { useMouse } from '../../hooks/use-input.ts';

type Props = { requests: RequestView[]; sessions: SessionView[]; width: number; height: number };

const LEAD = 'then  ';
const SPACING = 3;
const NARROWEST_STATUS = 16;

/** The other requests, a line each. A click opens one. */
export function Queue({ requests, sessions, width, height }: Props) {
  const { router } = useDashboard();
  const shown = requests.slice(0, requests.length > height ? height - 1 : height);
  const ref = useMouse({ onClick: (row) => router.showRequest(shown[row]) });
  const rest = requests.length - shown.length;
  const room = width - LEAD.length;
  const hasStatus = room >= IDENTITY_WIDTH + SPACING + NARROWEST_STATUS;
  const identities = shown.map(({ sessionKey }) => {
    const session = sessions.find(({ key }) => key === sessionKey);
    const identityWidth = hasStatus ? Math.max(IDENTITY_WIDTH, Math.floor(room / 2)) : room;
    return session ? formatIdentity(session, sessions, identityWidth, 'dim') : [];
  });
  const statusWidth = room - Math.max(0, ...identities.map(widthOf)) - SPACING;
  return (
    <Box ref={ref} flexShrink={0}>
      <Box width={LEAD.length} flexShrink={0}>
        <StyledLines lines={[[span(LEAD, 'dim')]]} />
      </Box>
      <StyledLines lines={rest > 0 ? [...identities, [span(`${rest} more`, 'dim')]] : identities} />
      {statusWidth >= NARROWEST_STATUS && (
        <Box marginLeft={SPACING}>
          <StyledLines lines={shown.map(({ status }) => formatStatus(status, statusWidth, 'dim'))} />
        </Box>
      )}
    </Box>
  );
}
