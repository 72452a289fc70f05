// What a call of one of OpenCode's tools does, without its arguments.
import type { Label } from '../../state/model.ts';
import { formatLabel, labelCommand } from '../../state/shell/label.ts';
import { nameFile } from '../file-label.ts';
import type { Fields } from './messages.ts';

const LONGEST_LABEL = 100;

export function labelCall(tool: string, { command, filePath }: Fields): Label {
  const parts = tool === 'bash' && typeof command === 'string' && labelCommand(command);
  if (parts) return { tool, verb: 'run', object: formatLabel(parts, LONGEST_LABEL), parts };
  if ((tool === 'edit' || tool === 'write' || tool === 'read') && typeof filePath === 'string' && filePath)
    return { tool, verb: tool, object: nameFile(filePath) };
  return { tool, verb: tool === 'bash' ? 'run' : 'use', object: tool };
}
