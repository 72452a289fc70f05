import { onTestFinished } from 'vitest';
import { Sandbox } from './sandbox.mjs';

/** Closed when the test ends, which fails if a process is left behind. */
export function sandbox(options) {
  const box = new Sandbox(options);
  onTestFinished(() => box.close());
  return box;
}

/** A running service, a tmux server, and the session `api` in a background window. */
export async function workplace(options) {
  const box = await sandbox(options).start();
  const tmux = await box.tmux();
  const api = box.session('api', { pane: await tmux.window() });
  await api.send('SessionStart');
  return { box, tmux, api };
}

/** A plain popup, opened from the shell that this terminal shows. */
export async function openPopup(terminal) {
  await terminal.enter('tmux display-popup -w 90% -h 80% -E beckon; echo "popup closed $?"');
  await terminal.waitFor(/help|Allow/);
}
