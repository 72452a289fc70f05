// The only way that text reaches Ink, whose own Text would pass escape sequences through.
import { Box, Text } from 'ink';
import type { Line } from '../../text/cells.ts';
import { useDashboard } from '../hooks/use-dashboard.ts';
import { paint } from '../terminal/theme.ts';

/** One row, cut if its box is too narrow. */
export function Styled({ line }: { line: Line }) {
  return <Text wrap="truncate">{paint(line, useDashboard().environment.hasColour) || ' '}</Text>;
}

/** Rows that have been wrapped already. They keep their height in a box that is short of room. */
export function StyledLines({ lines }: { lines: Line[] }) {
  return (
    <Box flexDirection="column" flexShrink={0}>
      {lines.map((line, index) => (
        <Styled key={index} line={line} />
      ))}
    </Box>
  );
}

/** One row with text at each end. */
export function Spread({ left, right }: { left: Line; right: Line }) {
  return (
    <Box flexShrink={0} justifyContent="space-between">
      <Styled line={left} />
      {right.length > 0 && (
        <Box flexShrink={0}>
          <Styled line={right} />
        </Box>
      )}
    </Box>
  );
}
