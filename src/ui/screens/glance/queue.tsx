import { Box } from 'ink';
import type { RequestView, SessionView } from '../../../state/views/snapshot.ts';
import { span, widthOf } from '../../../text/cells.ts';
import { useDashboard } from '../../hooks/use-dashboard.ts';
import { useMouse } from '../../hooks/use-input.ts';
import { formatIdentity, formatStatus } from '../../components/wording.ts';
import { StyledLines } from '../../components/styled.tsx';

type Props = { requests: RequestView[]; sessions: SessionView[]; width: number; height: number };

const LEAD = 'then  ';
const SPACING = 3;
const NARROWEST_IDENTITY = 28;
const NARROWEST_STATUS = 16;

/** The other requests, a line each. A click opens one. */
export function Queue({ requests, sessions, width, height }: Props) {
  const { turning } = useDashboard();
  const shown = requests.slice(0, requests.length > height ? height - 1 : height);
  const ref = useMouse((action, row) => action === 'down' && shown[row] && turning.open(shown[row]));
  const room = width - LEAD.length;
  const hasStatus = room >= NARROWEST_IDENTITY + SPACING + NARROWEST_STATUS;
  const identities = shown.map(({ sessionKey }) => {
    const session = sessions.find(({ key }) => key === sessionKey);
    const identityWidth = hasStatus ? Math.max(NARROWEST_IDENTITY, Math.floor(room / 2)) : room;
    return session ? formatIdentity(session, sessions, identityWidth, 'dim') : [];
  });
  const statusWidth = room - Math.max(0, ...identities.map(widthOf)) - SPACING;
  return (
    <Box flexDirection="column" flexShrink={0}>
      <Box ref={ref}>
        <Box width={LEAD.length} flexShrink={0}>
          <StyledLines lines={[[span(LEAD, 'dim')]]} />
        </Box>
        <StyledLines
          lines={[
            ...identities,
            ...(shown.length < requests.length ? [[span(`${requests.length - shown.length} more`, 'dim')]] : []),
          ]}
        />
        {statusWidth >= NARROWEST_STATUS && (
          <Box marginLeft={SPACING}>
            <StyledLines lines={shown.map(({ status }) => formatStatus(status, statusWidth, 'dim'))} />
          </Box>
        )}
      </Box>
    </Box>
  );
}
