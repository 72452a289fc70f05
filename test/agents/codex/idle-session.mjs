// One idle Codex session with no daemon, made through the real hook, for the benchmark.
import { until } from '../../support/wait.mjs';

/** Codex is a shell in a new window, since a hook's parent stands for the session's process. Resolves to the pane. */
export async function startIdleCodex(box, tmux, project = 'codex') {
  const base = { session_id: `codex-${project}`, turn_id: 'turn-1', cwd: box.path('code', project) };
  const hooks = ['UserPromptSubmit', 'Stop'].map((event) => {
    const payload = JSON.stringify({ ...base, hook_event_name: event, last_assistant_message: 'Done.' });
    return `beckon hook <'${box.write(`${project}.${event}.json`, payload)}'`;
  });
  const pane = await tmux.window(`sh '${box.write(`${project}.sh`, `${hooks.join('\n')}\nexec sleep 86400\n`)}'`);
  await until(async () => (await box.list()).some(({ id, state }) => id === base.session_id && state === 'done'));
  return pane;
}
