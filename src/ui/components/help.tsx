import { gap, type Line, pad, span, wrapWords } from '../../text/cells.ts';
import type { Size } from '../host.ts';
import { hint, KEYS } from '../keys.ts';
import { Footer } from './footer.tsx';
import { Layout } from './layout.tsx';
import { TextLines } from './text-line.tsx';

const KEY_WIDTH = 6;
const FRAME_ROWS = 4;
const ABOUT_GUARD =
  'Allow and Deny light up once a request has been on screen for a moment. Only a lone key press counts.';

export function Help({ top, size }: { top: number; size: Size }) {
  const more = top < lastHelpTop(size) ? [span('↓ more', 'dim')] : [];
  return (
    <Layout
      height={size.rows}
      notice={[more]}
      footer={<Footer hints={[hint('leave', 'leave help')]} width={size.columns - 2} />}
    >
      <TextLines
        lines={[
          [span('beckon', 'strong'), span('  keys', 'dim')],
          [],
          ...formatHelp(size).slice(top, top + size.rows - FRAME_ROWS),
        ]}
      />
    </Layout>
  );
}

export const lastHelpTop = (size: Size) => Math.max(0, formatHelp(size).length - Math.max(1, size.rows - FRAME_ROWS));

function formatHelp({ columns }: Size): Line[] {
  const bindings = Object.values(KEYS).flatMap(({ shown, help }) =>
    wrapWords(help, columns - 2 - KEY_WIDTH).map((line, index) => [
      ...pad([index ? gap(0) : span(shown, 'strong')], KEY_WIDTH),
      ...line,
    ]),
  );
  return [...bindings, [], ...wrapWords(ABOUT_GUARD, columns - 2, 'dim')];
}
