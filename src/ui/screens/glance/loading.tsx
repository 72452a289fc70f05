// Stands in for the glance while a request takes more than a moment to fetch. Nothing can be answered on it.
import { Box } from 'ink';
import type { RequestView } from '../../../state/views/snapshot.ts';
import { fit, span } from '../../../text/cells.ts';
import { Hints } from '../../components/footer.tsx';
import { formatNotice, formatReceipt } from '../../components/messages.ts';
import { Spread, StyledLines } from '../../components/styled.tsx';
import { useDashboardState } from '../../hooks/use-dashboard.ts';
import { useGlanceKeys } from './bindings.ts';
import type { Hint } from '../../control/binding.ts';
import { formatIdentity, formatStatus } from '../../components/wording.ts';

export function LoadingScreen({ request }: { request: RequestView }) {
  const { size, sessions, requests, notice, receipt } = useDashboardState((state) => state);
  const session = sessions.find(({ key }) => key === request.sessionKey);
  useGlanceKeys(session);
  const width = size.columns - 2;
  const position = ` ${requests.findIndex(({ id }) => id === request.id) + 1 || 1} of ${requests.length || 1}`;
  const who = session ? formatIdentity(session, sessions, width - position.length - 2, 'strong') : [];
  const hints: (Hint | false | undefined)[] = [
    session?.can.goBack && { action: 'back' },
    requests.length > 1 && { action: 'next' },
    { action: 'switch' },
    { action: 'help' },
  ];
  return (
    <Box flexDirection="column" height={size.rows} overflowY="hidden">
      <Spread left={[span('● ', 'waiting'), ...who]} right={[span(position, 'dim')]} />
      <StyledLines lines={[[], formatStatus(request.status, width, 'plain'), fit('Loading…', width, 'dim'), []]} />
      <Hints hints={hints.flatMap((hint) => hint || [])} width={width} />
      <StyledLines lines={formatNotice(notice?.text, size)} />
      <Box flexGrow={1} />
      <StyledLines lines={formatReceipt(receipt, size)} />
    </Box>
  );
}
