import { UserError } from '../../system/errors.ts';
import type { Agent } from '../agent.ts';

export const agent: Agent = {
  id: 'codex',
  title: 'Codex',
  product: 'Codex',
  watch: () => ({ tend() {}, seemsInstalled: () => false }),
  loadSetup: async () => ({
    plan: () => Promise.reject(new UserError('Codex is not supported yet')),
    isInstalled: () => false,
    listEditors: () => [],
    check: async () => [],
  }),
};
