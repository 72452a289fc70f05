// Stands for Gemini CLI in a sandbox: it runs the hooks that are installed, as that does, and sets its pane's title.

export const TITLES = { ready: '◇  Ready (api)', working: '✦  Working… (api)', dialog: '✋  Action Required (api)' };

export const shellCall = (command) => ({ tool_name: 'run_shell_command', tool_input: { command } });
export const dialog = (details) => ({ notification_type: 'ToolPermission', details });
export const shellDialog = (command) => dialog({ type: 'exec', title: 'Confirm Shell Command', command });

/** Call this after `beckon install --agent gemini`. Resolves to a session that has started, and is idle. */
export async function startFakeGemini(box, pane, project = 'gemini') {
  const { hooks } = JSON.parse(box.read('.gemini/settings.json'));
  const session = {
    setTitle: (title) => pane.server.run('select-pane', '-t', pane.id, '-T', title),
    send(event, fields) {
      const payload = { session_id: `gemini-${project}`, cwd: box.path('code', project), hook_event_name: event };
      // The hook takes its parent for the session's process, which here is the test's own.
      const options = { env: pane.env, input: JSON.stringify({ ...payload, ...fields }) };
      return box.spawn('/bin/sh', ['-c', hooks[event][0].hooks[0].command], options);
    },
  };
  await session.setTitle(TITLES.ready);
  await session.send('SessionStart', { source: 'startup' });
  return session;
}
