import type { Agent } from '../agent.ts';
import { GEMINI } from './identity.ts';
import { watch } from './watcher.ts';

export const agent: Agent = {
  ...GEMINI,
  product: 'Gemini CLI',
  watch,
  loadSetup: async () => (await import('./setup/setup.ts')).setup,
};
