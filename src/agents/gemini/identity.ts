import type { AgentName } from '../../state/sessions/vocabulary.ts';

export const GEMINI: AgentName = { id: 'gemini', title: 'Gemini' };
