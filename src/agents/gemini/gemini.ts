import type { Agent } from '../agent.ts';
import { GEMINI } from './events.ts';
import { GeminiWatcher } from './watcher.ts';

export const agent: Agent = {
  ...GEMINI,
  product: 'Gemini CLI',
  watch: (context) => new GeminiWatcher(context),
  loadSetup: async () => (await import('./setup/setup.ts')).setup,
};
