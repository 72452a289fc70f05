import type { Agent } from '../agent.ts';
import { CODEX } from './events.ts';
import { CodexWatcher } from './watcher.ts';

export const agent: Agent = {
  ...CODEX,
  product: 'Codex',
  watch: (context) => new CodexWatcher(context),
  loadSetup: async () => (await import('./setup/setup.ts')).setup,
};
