// What a call of one of OpenCode's tools does, without its arguments.
import type { Label } from '../../state/sessions/vocabulary.ts';
import { labelFile, labelShell, labelUse } from '../shared/labels.ts';
import type { Fields } from './messages.ts';

export function labelCall(tool: string, { command, filePath }: Fields): Label {
  if (tool === 'bash') return labelShell(tool, command);
  const isFileTool = tool === 'edit' || tool === 'write' || tool === 'read';
  return isFileTool && typeof filePath === 'string' && filePath ? labelFile(tool, tool, filePath) : labelUse(tool);
}
