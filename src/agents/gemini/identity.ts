import type { AgentName } from '../../state/sessions/vocabulary.ts';
import { MINUTE } from '../../text/duration.ts';

export const GEMINI: AgentName = { id: 'gemini', title: 'Gemini', idleAfterMs: MINUTE };
