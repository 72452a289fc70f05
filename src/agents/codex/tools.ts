// What Codex's tools and their inputs mean: a label for rows, and which call a request is about.

import { formatLabel, labelCommand } from '../../effects/shell/label.ts';
import type { Effect, Label } from '../../state/sessions/model.ts';
import type { Field } from '../../state/views/request-body.ts';
import { toField } from '../shared/fields.ts';
import { labelFiles } from '../shared/file-label.ts';
import { fingerprintOf } from '../shared/fingerprint.ts';
import { findPatch, listPatchedFiles } from '../shared/patch.ts';
import { CODEX } from './events.ts';
import type { CodexChange } from './files/predict.ts';

export type ToolInput = Record<string, unknown>;

export const SHELL = 'Bash';
export const PATCH = 'apply_patch';
export const QUESTION = 'request_user_input';

const LONGEST_LABEL = 100;

export function labelTool(tool: string, { command }: ToolInput): Label {
  if (tool === SHELL && typeof command === 'string') return labelShell(command);
  if (tool === PATCH && typeof command === 'string') return labelFiles(PATCH, listPatchedFiles(command));
  const [, server, name] = /^mcp__(.+?)__(.+)$/s.exec(tool) ?? [];
  const object = name ? `${server}: ${name}` : tool;
  return { tool: object, verb: 'use', object };
}

export function labelShell(command: string): Label {
  const parts = labelCommand(command);
  return { tool: SHELL, verb: 'run', object: parts ? formatLabel(parts, LONGEST_LABEL) : SHELL, parts };
}

export const effectOfChange = (input: CodexChange, asSent: Field[]): Effect => ({
  kind: 'files',
  change: { agentId: CODEX.id, input },
  asSent,
});

/** The same for a call and its request, which gains a description, and is a patch where the call wrapped one. */
export function fingerprintCall(subagentId: string | undefined, tool: string, input: ToolInput): string {
  const { command } = input;
  const isCommand = (tool === SHELL || tool === PATCH) && typeof command === 'string';
  return fingerprintOf([subagentId, isCommand ? (findPatch(command) ?? command) : [tool, input]]);
}

/** Short ones first. Codex sends null for what does not apply. */
export function listFields(input: ToolInput, omitted: string[] = []): Field[] {
  return Object.entries(input)
    .filter(([name, value]) => value !== null && !omitted.includes(name))
    .map(([name, value]) => toField(name, value))
    .sort((a, b) => a.text.length - b.text.length);
}
