import type { Agent } from '../agent.ts';
import { OPENCODE } from './identity.ts';
import { Plugins } from './plugins.ts';

export const agent: Agent = {
  ...OPENCODE,
  product: 'OpenCode',
  watch: (context) => new Plugins(context),
  loadSetup: async () => (await import('./setup/setup.ts')).setup,
};
