import type { Agent } from '../agent.ts';
import { BELL } from './decisions.ts';
import { CLAUDE } from './fields.ts';
import { parsePayload } from './payload.ts';
import { Registries } from './registries.ts';

export const agent: Agent = {
  ...CLAUDE,
  product: 'Claude Code',
  parse: parsePayload,
  bell: BELL,
  watch: (context) => new Registries(context),
  loadSetup: async () => (await import('./setup/setup.ts')).setup,
};
