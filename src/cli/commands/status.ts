import { countRows } from '../../state/views/rows.ts';
import { SESSION_STATES } from '../../state/views/snapshot.ts';
import { askIfRunning, describeSilence } from '../ask.ts';
import { say, sayJson } from '../output.ts';

export async function status({ json, tmux }: { json?: boolean; tmux?: boolean }): Promise<void> {
  const result = await askIfRunning({ name: 'status' });
  const counts = result?.counts ?? countRows([]);
  const parts = SESSION_STATES.flatMap((state) => (counts[state] > 0 ? `${counts[state]} ${state}` : []));
  if (json) sayJson({ running: Boolean(result), pid: result?.pid ?? null, ...counts });
  else if (tmux) say(result?.segment ?? '');
  else if (result) say(parts.join(' · ') || 'No sessions.');
  else say(describeSilence('absent').replace(/^the/, 'The'));
}
