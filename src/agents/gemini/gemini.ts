import { UserError } from '../../system/errors.ts';
import type { Agent } from '../agent.ts';

export const agent: Agent = {
  id: 'gemini',
  title: 'Gemini',
  product: 'Gemini CLI',
  watch: () => ({ tend() {}, seemsInstalled: () => false }),
  loadSetup: async () => ({
    plan: () => Promise.reject(new UserError('Gemini CLI is not supported yet')),
    isInstalled: () => false,
    listEditors: () => [],
    check: async () => [],
  }),
};
