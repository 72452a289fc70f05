import type { AgentName } from '../../state/sessions/model.ts';
import { MINUTE } from '../../text/duration.ts';

export const OPENCODE: AgentName = {
  id: 'opencode',
  title: 'OpenCode',
  hasForms: true,
  hasPrompts: true,
  idleAfterMs: MINUTE,
};
