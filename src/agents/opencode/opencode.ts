import { UserError } from '../../system/errors.ts';
import type { Agent } from '../agent.ts';

export const agent: Agent = {
  id: 'opencode',
  title: 'OpenCode',
  product: 'OpenCode',
  watch: () => ({ tend() {}, seemsInstalled: () => false }),
  loadSetup: async () => ({
    plan: () => Promise.reject(new UserError('OpenCode is not supported yet')),
    isInstalled: () => false,
    listEditors: () => [],
    check: async () => [],
  }),
};
