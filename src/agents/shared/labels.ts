// What a call does, without its arguments, for rows and pages.
import { basename } from 'node:path';
import { formatLabel, labelCommand } from '../../effects/shell/label.ts';
import type { Label } from '../../state/sessions/vocabulary.ts';
import type { PatchedFile } from './patch.ts';

const LONGEST_LABEL = 100;

export function labelShell(tool: string, command: unknown): Label {
  const parts = typeof command === 'string' ? labelCommand(command) : undefined;
  return { tool, verb: 'run', object: parts ? formatLabel(parts, LONGEST_LABEL) : tool, parts };
}

export const labelFile = (tool: string, verb: Label['verb'], path: string): Label => ({
  tool,
  verb,
  object: nameFile(path),
});

export function labelFiles(tool: string, files: PatchedFile[]): Label {
  const [first] = files;
  if (!first) return labelUse(tool);
  const words = [nameFile(first.path)];
  if (files.length > 1) words.push(`+${files.length - 1}`);
  if (files.some(({ kind }) => kind === 'delete')) words.push('(deletes)');
  else if (files.some(({ movedTo }) => movedTo)) words.push('(moves)');
  return { tool, verb: files.every(({ kind }) => kind === 'add') ? 'write' : 'edit', object: words.join(' ') };
}

export const labelUse = (tool: string): Label => ({ tool, verb: 'use', object: tool });

/** Turns `mcp__server__tool` into `server: tool`. It gives undefined for any other name. */
export function nameMcpTool(tool: string): string | undefined {
  const [, server, name] = /^mcp__(.+?)__(.+)$/s.exec(tool) ?? [];
  return name && `${server}: ${name}`;
}

/** The name is copied, since in V8 a substring keeps the whole string in memory. */
const nameFile = (path: string) => structuredClone(basename(path).slice(0, 255));
