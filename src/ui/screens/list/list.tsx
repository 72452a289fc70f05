import { Box } from 'ink';
import { useLayoutEffect, useRef } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/shallow';
import { span, wrapWords } from '../../../text/cells.ts';
import { Footer } from '../../components/footer.tsx';
import { LineField } from '../../components/line-field.tsx';
import { formatNotice, formatReceipt } from '../../components/messages.ts';
import { StyledLines } from '../../components/styled.tsx';
import type { Scroll } from '../../control/binding.ts';
import { useDashboard, useDashboardState } from '../../hooks/use-dashboard.ts';
import { useBindings } from '../../hooks/use-input.ts';
import { LIST_BINDINGS } from './bindings.ts';
import { Detail } from './detail.tsx';
import { ListHeading } from './heading.tsx';
import { type DetailKind, findDetailIndent, findVisible, layOutList, listItems } from './layout.ts';
import { editOpenLine } from './lines.ts';
import { formatPrompts, PROMPT_LEAD } from './prompts.ts';
import { SessionList } from './session-list.tsx';
import { useSelection } from './use-selection.ts';

/** The heading, the row under it, and the footer. */
const FRAME_ROWS = 3;

export function ListScreen() {
  const dashboard = useDashboard();
  const { environment, store } = dashboard;
  // The bindings may read any state for the footer. These three are left out because each render writes them back.
  const state = useDashboardState(useShallow(({ selectedKey, selectedIndex, listTop, ...rest }) => rest));
  const { size, sessions: all, receipt, filter, isFocused, isUtf8 } = state;
  const { isGrouped, showsPreview: wantsPreview, prompts } = useStore(environment.shared);
  const { sessions, selected, findSession, selectRow, move } = useSelection(all, isGrouped);

  // An unfocused dashboard may be on a shared screen, so it shows no reply and no prompt.
  const showsPreview = wantsPreview && Boolean(isFocused || state.wasPreviewAskedHere);
  let shows: DetailKind = isFocused ? 'reply' : 'none';
  if (showsPreview) shows = 'preview';
  const draft = isFocused ? state.draft : undefined;

  const width = size.columns - 2;
  const notice = state.notice?.text ?? state.settingsProblem;
  const message = notice ? formatNotice(notice, size) : formatReceipt(receipt, size);
  const messageRows = size.rows < 5 ? [] : message;
  const items = listItems(sessions, isGrouped);
  const indent = findDetailIndent(width, items);
  const promptRows = isFocused ? formatPrompts({ draft, prompts, all, isUtf8 }, width - indent) : [];
  const promptHeight = promptRows.length + Number(Boolean(draft));
  const height = size.rows - FRAME_ROWS - Math.max(size.rows < 8 ? 0 : 1, messageRows.length) - promptHeight;
  const layout = layOutList({ width, height: Math.max(1, height) }, items, shows);
  const selectedItem = items.findIndex((item) => item.kind === 'session' && item.session === selected);
  const visible = findVisible(items, selectedItem, store.getState().listTop, layout);
  useLayoutEffect(() => store.setState({ listTop: visible.start }), [store, visible.start]);

  const hidden = visible.above + visible.below;
  const pagesReply = hidden === 0 && shows === 'reply' && layout.detail !== undefined;
  const scroll: Scroll = (count, unit) => move(unit === 'pages' ? count * (sessions.length - hidden) : count);
  const scrollReply = useRef<Scroll>(null);
  const context = { ...dashboard, findSession, selectRow, scroll, scrollReply, pagesReply, showsPreview };
  const hints = useBindings(LIST_BINDINGS, context, (input) => editOpenLine(dashboard, input));

  const advice = all.length > 0 ? ['No session matches.'] : environment.emptyAdvice;
  const adviceRows = advice.flatMap((text, index) => [...wrapWords(text, width, index ? 'dim' : 'plain'), []]);
  return (
    <>
      <ListHeading sessions={all} width={width} />
      {filter && <LineField label="/ " line={filter.line} width={width} hasCursor={filter.isEditing} />}
      {!filter && size.rows > FRAME_ROWS && (
        <StyledLines lines={[[span(visible.above ? `  ↑ ${visible.above} more` : '', 'dim')]]} />
      )}
      <Box flexDirection={layout.isBeside ? 'row' : 'column'} flexGrow={1} flexBasis={0}>
        {items.length > 0 ? (
          <SessionList {...visible} all={all} selected={selected} layout={layout} scroll={scroll} />
        ) : (
          <StyledLines lines={adviceRows.slice(0, layout.list.height)} />
        )}
        {selected && layout.detail && (
          <Detail session={selected} shows={shows} {...layout.detail} isBeside={layout.isBeside} scrolling={context} />
        )}
      </Box>
      <Box flexDirection="column" flexShrink={0} marginLeft={indent}>
        <StyledLines lines={promptRows} />
        {draft && <LineField label={PROMPT_LEAD} line={draft.line} width={width - indent} hasCursor />}
      </Box>
      <StyledLines lines={messageRows} />
      {size.rows > 2 && <Footer hints={hints} width={width} />}
    </>
  );
}
