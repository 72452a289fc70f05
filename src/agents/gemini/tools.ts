// Gemini CLI's tools. Calls have no ids, and a dialog does not repeat its call's input, so both are known by their
// subject: the command, the file, or else the tool.
import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import * as z from 'zod';
import { formatLabel, labelCommand } from '../../effects/shell/label.ts';
import type { Call, Label } from '../../state/sessions/model.ts';
import { identifier, optional } from '../shared/fields.ts';
import { nameFile } from '../shared/file-label.ts';

export type Subject = { fingerprint: string; label: Label };

const LONGEST_LABEL = 100;

/** As Gemini CLI's own screen names them. */
const FILE_TOOLS = { edit: 'Edit', write: 'WriteFile', read: 'ReadFile' };

const FILE_VERBS = new Map<string, keyof typeof FILE_TOOLS>([
  ['replace', 'edit'],
  ['write_file', 'write'],
  ['read_file', 'read'],
]);

export const toolSchema = z.object({
  tool_name: optional(identifier),
  tool_input: optional(
    z.object({ command: optional(z.string()), file_path: optional(z.string()), questions: z.unknown().optional() }),
  ),
  mcp_context: optional(z.object({ server_name: identifier, tool_name: identifier })),
});

type ToolUse = z.infer<typeof toolSchema>;

export function callOf(use: ToolUse, folder: string): Call | undefined {
  const subject = subjectOf(use, folder);
  return subject && { id: subject.fingerprint, ...subject };
}

export function commandSubject(command: string): Subject {
  const parts = labelCommand(command);
  const object = parts ? formatLabel(parts, LONGEST_LABEL) : 'Shell';
  return { fingerprint: digest('run', command), label: { tool: 'Shell', verb: 'run', object, parts } };
}

export function fileSubject(verb: keyof typeof FILE_TOOLS, path: string, folder: string): Subject {
  const tool = FILE_TOOLS[verb];
  const fingerprint = digest(verb === 'read' ? 'read' : 'change', resolve(folder, path));
  return { fingerprint, label: { tool, verb, object: nameFile(path) } };
}

export const toolSubject = (tool: string): Subject => ({
  fingerprint: digest('use', tool),
  label: { tool, verb: 'use', object: tool },
});

export const mcpSubject = (server: string, tool: string) => toolSubject(`${server}: ${tool}`);

function subjectOf({ tool_name: tool, tool_input: input, mcp_context: mcp }: ToolUse, folder: string) {
  if (!tool) return undefined;
  if (mcp) return mcpSubject(mcp.server_name, mcp.tool_name);
  if (tool === 'run_shell_command' && input?.command) return commandSubject(input.command);
  const verb = FILE_VERBS.get(tool);
  return verb && input?.file_path ? fileSubject(verb, input.file_path, folder) : toolSubject(tool);
}

const digest = (kind: string, text: string) => createHash('sha256').update(`${kind} ${text}`).digest('base64url');
