// What a call of one of OpenCode's tools does, without its arguments.
import type { Label } from '../../state/sessions/vocabulary.ts';
import { labelFile, labelShell, labelUse } from '../shared/labels.ts';
import type { Fields } from './messages.ts';

/** Version 2 has renamed `bash` to `shell`, `apply_patch` to `patch`, and `filePath` to `path`. */
export const isShell = (tool: string) => tool === 'bash' || tool === 'shell';

export const changesFiles = (tool = '') => ['write', 'edit', 'apply_patch', 'patch'].includes(tool);

export function labelCall(tool: string, { command, path, filePath = path }: Fields): Label {
  if (isShell(tool)) return labelShell(tool, command);
  const isFileTool = tool === 'edit' || tool === 'write' || tool === 'read';
  return isFileTool && typeof filePath === 'string' && filePath ? labelFile(tool, tool, filePath) : labelUse(tool);
}
