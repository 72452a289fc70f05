import { UserError } from '../../system/errors.ts';
import { openPopup } from '../../tmux/windows.ts';
import { ensureService } from '../lifecycle.ts';

export async function popup(): Promise<void> {
  await ensureService();
  const problem = await openPopup();
  if (problem) throw new UserError(`tmux opened no popup: ${problem}. Run this inside tmux, or run plain 'beckon'.`);
}
