import { editLine, lineOf } from '../terminal/line-editor.ts';
import { useDashboard, useDashboardState } from './use-dashboard.ts';
import { useKeys, useText } from './use-input.ts';

/** Esc clears the filter, and with none it calls `onLeave`. */
export function useFilter(onLeave: () => void) {
  const { store } = useDashboard();
  useKeys({
    filter: () => store.setState(({ filter }) => ({ filter: { line: filter?.line ?? lineOf(''), isEditing: true } })),
    leave: () => (store.getState().filter ? store.setState({ filter: undefined }) : onLeave()),
  });
  useText((input) => {
    const { filter } = store.getState();
    if (!filter?.isEditing) return false;
    const line = editLine(filter.line, input);
    const isEnter = input.kind === 'key' && input.name === 'enter';
    if (line) store.setState({ filter: { line, isEditing: true } });
    if (isEnter) store.setState({ filter: filter.line.text ? { ...filter, isEditing: false } : undefined });
    return Boolean(line) || isEnter;
  });
  return useDashboardState((state) => state.filter);
}
