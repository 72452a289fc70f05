// Other agents use Claude Code's hook format, and Codex's importer copies its entries. Holding one of their requests
// as Claude's would hide that agent's own dialog.
import { basename } from 'node:path';

export function isForeign(raw: Record<string, unknown>): boolean {
  const transcript = typeof raw.transcript_path === 'string' ? basename(raw.transcript_path) : '';
  // Only Claude Code names a transcript like this. It is checked first, in case Claude gains one of the fields below.
  if (transcript === `${raw.session_id}.jsonl`) return false;
  // Codex's SessionStart and SessionEnd have no turn. Their transcript is a rollout, or null if none is kept.
  const isCodex = 'turn_id' in raw || transcript.startsWith('rollout-') || raw.transcript_path === null;
  const isGemini = 'timestamp' in raw;
  return isCodex || isGemini;
}
