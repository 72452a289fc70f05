// What Claude Code's tools and their inputs mean: a label for rows, the whole content for the glance.
import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import type { Content, Label, Need } from '../state/model.ts';
import { formatLabel, labelCommand } from '../state/shell/label.ts';

export type ToolInput = Record<string, unknown>;

const LONGEST_LABEL = 100;

const FILE_VERBS = new Map<string, Label['verb']>([
  ['Edit', 'edit'],
  ['MultiEdit', 'edit'],
  ['NotebookEdit', 'edit'],
  ['Write', 'write'],
  ['Read', 'read'],
]);

/** These ignore a bare Allow: they need Claude's own form. */
const FORMS = new Map<string, Need>([
  ['AskUserQuestion', { kind: 'question' }],
  ['ExitPlanMode', { kind: 'plan' }],
]);

const NOTES = new Map([
  ['run_in_background', 'Runs in the background'],
  ['dangerouslyDisableSandbox', 'Runs with the sandbox off'],
  ['replace_all', 'Replaces every match'],
]);

export function labelTool(tool: string, input: ToolInput): Label {
  const parts = tool === 'Bash' && typeof input.command === 'string' && labelCommand(input.command);
  if (parts) return { tool, verb: 'run', object: formatLabel(parts, LONGEST_LABEL), parts };
  const verb = FILE_VERBS.get(tool);
  const path = input.file_path ?? input.notebook_path;
  if (verb && typeof path === 'string' && path)
    return { tool, verb, object: structuredClone(basename(path).slice(0, 255)) };
  return { tool, verb: tool === 'Bash' ? 'run' : 'use', object: tool };
}

export function needOf(tool: string, input: ToolInput): Need {
  return FORMS.get(tool) ?? { kind: 'permission', label: labelTool(tool, input) };
}

/** The same for a call and its request. A form's input changes as it is filled in, so it does not count. */
export function fingerprintCall(agent: string | undefined, tool: string, input: ToolInput): string {
  const fields = FORMS.has(tool)
    ? []
    : Object.keys(input)
        .sort()
        .map((name) => [name, input[name]]);
  return createHash('sha256')
    .update(JSON.stringify([agent, tool, fields]))
    .digest('base64url');
}

/** Nothing that changes the effect is left out: a field that we do not know becomes a note. */
export function describeInput(tool: string, input: ToolInput, cwd: string, canIndent: boolean): Content {
  const base = (...shown: string[]) => ({ tool, cwd, notes: listNotes(input, shown) });
  const { command, file_path: path, content: text, old_string: before, new_string: after } = input;
  if (tool === 'Bash' && typeof command === 'string') {
    // The description is the model's own claim about the command, and has no effect.
    return { kind: 'command', command, ...base('command', 'description') };
  }
  if (tool === 'Write' && typeof path === 'string' && typeof text === 'string') {
    return { kind: 'write', path, text, ...base('file_path', 'content') };
  }
  if (tool === 'Edit' && typeof path === 'string' && typeof before === 'string' && typeof after === 'string') {
    return { kind: 'edit', path, before, after, ...base('file_path', 'old_string', 'new_string') };
  }
  return { kind: 'other', json: JSON.stringify(input, null, canIndent ? 2 : 0), tool, cwd, notes: [] };
}

function listNotes(input: ToolInput, shown: string[]): string[] {
  return Object.entries(input).flatMap(([name, value]) => {
    const note = NOTES.get(name);
    if (shown.includes(name) || (note && value === false)) return [];
    return note && value === true ? note : `${name}: ${JSON.stringify(value)}`;
  });
}
