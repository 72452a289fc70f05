import { Box } from 'ink';
import type { ReactNode } from 'react';
import type { Line } from '../../text/cells.ts';
import { TextLines } from './text-line.tsx';

type Props = { height: number; notice: Line[]; footer: ReactNode; children: ReactNode };

/** Exactly as tall as the pane: a taller frame would make Ink clear and repaint it all. */
export function Layout({ height, notice, footer, children }: Props) {
  return (
    <Box flexDirection="column" height={height}>
      <Box flexDirection="column" flexGrow={1} flexBasis={0} overflowY="hidden">
        <Box flexDirection="column" flexShrink={0}>
          {children}
        </Box>
      </Box>
      {height > 1 && (
        <Box flexDirection="column" flexShrink={0}>
          {height > 4 && <TextLines lines={notice} />}
          {footer}
        </Box>
      )}
    </Box>
  );
}
