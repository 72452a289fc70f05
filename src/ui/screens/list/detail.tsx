// The selected session: who it is, and its last reply or its pane.
import { Box } from 'ink';
import type { SessionView } from '../../../state/views/snapshot.ts';
import { fit, gap, type Line, span, widthOf } from '../../../text/cells.ts';
import { formatDuration } from '../../../text/duration.ts';
import { useDashboard } from '../../hooks/use-dashboard.ts';
import { BORDER_AND_PADDING } from './layout.ts';
import { paint } from '../../terminal/theme.ts';
import { DOT, joinLines } from '../../components/wording.ts';
import { Contained } from '../../components/contained.tsx';
import { Preview } from './preview.tsx';
import { Reply } from './reply.tsx';
import { StyledLines } from '../../components/styled.tsx';

type Props = {
  session: SessionView;
  shows: 'none' | 'reply' | 'preview';
  isBeside: boolean;
  /** The paging keys are the detail's while the list has no use for them. */
  takesPaging: boolean;
  width: number;
  height: number;
};

/** Prose is hard to read in longer lines. */
const WIDEST_REPLY = 110;

export function Detail({ session, shows, isBeside, takesPaging, width, height }: Props) {
  const inner = isBeside ? width - BORDER_AND_PADDING : width;
  const head = formatHead(session, inner, height, isBeside);
  const body = { session, height: height - head.length };
  const bar = paint([span('│', 'dim')], useDashboard().host.hasColour);
  const border = {
    left: bar,
    right: '',
    top: '',
    bottom: '',
    topLeft: '',
    topRight: '',
    bottomLeft: '',
    bottomRight: '',
  };
  const sides = { borderTop: false, borderBottom: false, borderRight: false, paddingLeft: 1 };
  return (
    <Box
      width={width}
      height={height}
      flexDirection="column"
      flexShrink={0}
      {...(isBeside && { borderStyle: border, ...sides })}
    >
      <StyledLines lines={head} />
      <Contained key={`${session.key} ${shows}`}>
        {shows === 'reply' && <Reply {...body} width={Math.min(inner, WIDEST_REPLY)} takesPaging={takesPaging} />}
        {shows === 'preview' && <Preview {...body} width={inner} />}
      </Contained>
    </Box>
  );
}

/** It takes at most half of a short detail. */
function formatHead(session: SessionView, width: number, height: number, isBeside: boolean): Line[] {
  const { project, name, repo, branch, folder, agent, host, isLost, figures, turn } = session;
  const title = fit(name ?? project, isBeside ? width : width - 6, 'strong');
  const rule = [span('── ', 'dim'), ...title, gap(1), span('─'.repeat(Math.max(0, width - widthOf(title) - 4)), 'dim')];
  const time = turn && `${turn.isRunning ? 'running for' : 'took'} ${formatDuration(turn.ms)}`;
  const repository = [repo, branch && `⎇ ${branch}`].filter(Boolean).join(' ');
  const facts: Line[] = [];
  for (const text of [
    host && (isLost ? `${host} cannot be reached` : `on ${host}`),
    repository,
    agent,
    figures.model,
    time,
    folder,
  ]) {
    const [fact, last = []] = [fit(text ?? '', width, 'dim'), facts.at(-1)];
    if (last.length > 0 && widthOf(last) + DOT.width + widthOf(fact) <= width)
      facts[facts.length - 1] = joinLines([last, fact]);
    else if (text) facts.push(fact);
  }
  const lines = [isBeside ? title : rule, ...facts];
  const spaced = height >= 12 && !isBeside ? [[], ...lines] : lines;
  return [...spaced, []].slice(0, Math.floor(height / 2));
}
