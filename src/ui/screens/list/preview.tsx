import { useMemo } from 'react';
import type { SessionView } from '../../../state/views/snapshot.ts';
import { wrapWords } from '../../../text/cells.ts';
import { nameOutsideAscii } from '../../../text/safe/markers.ts';
import { useDashboardState } from '../../hooks/use-dashboard.ts';
import { usePreview } from '../../hooks/use-preview.ts';
import { parseCapture } from '../../terminal/capture.ts';
import { StyledLines } from '../../components/styled.tsx';

export function Preview({ session, width, height }: { session: SessionView; width: number; height: number }) {
  const screen = usePreview(session.key);
  const isUtf8 = useDashboardState((state) => state.isUtf8);
  const lines = useMemo(
    () => parseCapture(isUtf8 ? screen : nameOutsideAscii(screen), width, height),
    [screen, isUtf8, width, height],
  );
  return <StyledLines lines={session.can.preview ? lines : wrapWords('It has no pane.', width, 'dim')} />;
}
