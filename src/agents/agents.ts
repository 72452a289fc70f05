// Every agent. Each is loaded only by what needs it, so that a quick command starts quickly.
import type { Agent } from './agent.ts';

const LOADERS: Record<string, () => Promise<{ agent: Agent }>> = {
  claude: () => import('./claude/claude.ts'),
  codex: () => import('./codex/codex.ts'),
  opencode: () => import('./opencode/opencode.ts'),
  gemini: () => import('./gemini/gemini.ts'),
};

/** Each is also the name of its program. The default one comes first. */
export const AGENT_IDS = Object.keys(LOADERS);

export const loadAgents = () => Promise.all(Object.values(LOADERS).map(async (load) => (await load()).agent));
