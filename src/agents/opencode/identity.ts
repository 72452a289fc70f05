import type { AgentName } from '../../state/sessions/vocabulary.ts';

export const OPENCODE: AgentName = {
  id: 'opencode',
  title: 'OpenCode',
  hasForms: true,
  hasPrompts: true,
};
