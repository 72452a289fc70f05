import type { Agent } from '../agent.ts';
import { OPENCODE } from './identity.ts';
import { OpenCodeWatcher } from './watcher.ts';

export const agent: Agent = {
  ...OPENCODE,
  product: 'OpenCode',
  watch: (context) => new OpenCodeWatcher(context),
  loadSetup: async () => (await import('./setup/setup.ts')).setup,
};
