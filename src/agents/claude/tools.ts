// What Claude Code's tools and their inputs mean: a label for rows, and which call a request is about.

import { formatLabel, labelCommand } from '../../effects/shell/label.ts';
import type { Label, Need } from '../../state/sessions/model.ts';
import { nameFile } from '../shared/file-label.ts';
import { fingerprintOf } from '../shared/fingerprint.ts';
import { describeForm, isForm } from './forms.ts';

export type ToolInput = Record<string, unknown>;

const LONGEST_LABEL = 100;

const SHELL_TOOLS = ['Bash', 'Monitor'];

const FILE_VERBS = new Map<string, Label['verb']>([
  ['Edit', 'edit'],
  ['MultiEdit', 'edit'],
  ['NotebookEdit', 'edit'],
  ['Write', 'write'],
  ['Read', 'read'],
]);

export function labelTool(tool: string, input: ToolInput): Label {
  const parts = SHELL_TOOLS.includes(tool) && typeof input.command === 'string' && labelCommand(input.command);
  if (parts) return { tool, verb: 'run', object: formatLabel(parts, LONGEST_LABEL), parts };
  const verb = FILE_VERBS.get(tool);
  const path = input.file_path ?? input.notebook_path;
  if (verb && typeof path === 'string' && path) return { tool, verb, object: nameFile(path) };
  const object = nameMcpTool(tool) ?? tool;
  return { tool: object, verb: tool === 'Bash' ? 'run' : 'use', object };
}

export function nameMcpTool(tool: string): string | undefined {
  const [, server, name] = /^mcp__(.+?)__(.+)$/s.exec(tool) ?? [];
  return name && `${server}: ${name}`;
}

export function needOf(tool: string, input: ToolInput): Need {
  return isForm(tool) ? describeForm(tool, input) : { kind: 'permission', label: labelTool(tool, input) };
}

/** The same for a call and its request. A form's input changes as it is filled in, so it does not count. */
export function fingerprintCall(subagentId: string | undefined, tool: string, input: ToolInput): string {
  const fields = isForm(tool)
    ? []
    : Object.keys(input)
        .sort()
        .map((name) => [name, input[name]]);
  return fingerprintOf([subagentId, tool, fields]);
}
