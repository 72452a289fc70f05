// Who Claude Code is, and where a session of it runs, for its payloads and its registry alike.
import type { AgentName, Origin } from '../../state/sessions/vocabulary.ts';

export const CLAUDE: AgentName = { id: 'claude', title: 'Claude', hasForms: true, hasPrompts: true };

const DESKTOP_APP = 'com.anthropic.claudefordesktop';

export function originOfEntrypoint(entrypoint = ''): Origin {
  if (entrypoint.startsWith('sdk-')) return { kind: 'headless' };
  return entrypoint.includes('desktop') ? { kind: 'desktop', bundleId: DESKTOP_APP } : { kind: 'terminal' };
}
