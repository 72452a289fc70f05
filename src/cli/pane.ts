import { loadSettings } from '../settings/load.ts';
import { defaultSettings } from '../settings/schema.ts';
import { UserError } from '../system/errors.ts';
import { settingsPath } from '../system/paths.ts';
import { togglePinnedPane } from '../tmux/windows.ts';

export async function pane(): Promise<void> {
  const { settings = defaultSettings } = loadSettings(settingsPath());
  const problem = await togglePinnedPane(process.env.TMUX_PANE, settings.tmux.paneColumns);
  if (problem) throw new UserError(`tmux opened no pane: ${problem}. Run this in a tmux window with room for one.`);
}
