import { UserError } from '../system/errors.ts';
import { togglePinnedPane } from '../tmux/windows.ts';
import { currentSettings } from './settings.ts';

export async function pane(): Promise<void> {
  const problem = await togglePinnedPane(process.env.TMUX_PANE, currentSettings().tmux.paneColumns);
  if (problem) throw new UserError(`tmux opened no pane: ${problem}. Run this in a tmux window with room for one.`);
}
