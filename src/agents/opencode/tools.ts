// What a call of one of OpenCode's tools does, without its arguments.

import { formatLabel, labelCommand } from '../../effects/shell/label.ts';
import type { Label } from '../../state/sessions/model.ts';
import { nameFile } from '../shared/file-label.ts';
import type { Fields } from './messages.ts';

const LONGEST_LABEL = 100;

export function labelCall(tool: string, { command, filePath }: Fields): Label {
  const parts = tool === 'bash' && typeof command === 'string' && labelCommand(command);
  if (parts) return { tool, verb: 'run', object: formatLabel(parts, LONGEST_LABEL), parts };
  if ((tool === 'edit' || tool === 'write' || tool === 'read') && typeof filePath === 'string' && filePath)
    return { tool, verb: tool, object: nameFile(filePath) };
  return { tool, verb: tool === 'bash' ? 'run' : 'use', object: tool };
}
