import type { AgentName } from '../../state/sessions/vocabulary.ts';
import { MINUTE } from '../../text/duration.ts';

export const OPENCODE: AgentName = {
  id: 'opencode',
  title: 'OpenCode',
  hasForms: true,
  hasPrompts: true,
  idleAfterMs: MINUTE,
};
