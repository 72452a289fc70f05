import { countRows } from '../../state/views/rows.ts';
import { SESSION_STATES } from '../../state/views/snapshot.ts';
import { askIfRunning, notRunningError } from '../ask.ts';
import { say, sayJson } from '../output.ts';

export async function status({ json, tmux }: { json?: boolean; tmux?: boolean }): Promise<void> {
  const result = await askIfRunning({ name: 'status' });
  const counts = result?.counts ?? countRows([]);
  const parts = SESSION_STATES.filter((state) => counts[state] > 0).map((state) => `${counts[state]} ${state}`);
  if (json) sayJson({ running: Boolean(result), pid: result?.pid ?? null, ...counts });
  else if (tmux) say(result?.segment ?? '');
  else if (result) say(parts.join(' · ') || 'No sessions.');
  else say(notRunningError().message.replace(/^the/, 'The'));
}
