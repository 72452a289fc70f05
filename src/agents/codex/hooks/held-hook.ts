// A request with no daemon. Its hook is held for the answer, which hides Codex's own dialog meanwhile.
import { isAbsolute } from 'node:path';
import type { Content, Request } from '../../../state/sessions/vocabulary.ts';
import { SECOND } from '../../../text/duration.ts';
import { listPatchedFiles } from '../../shared/patch.ts';
import { effectOfChange, listGivenFields, PATCH, SHELL } from '../tools.ts';
import type { Payload } from './payload.ts';

/** Most models call tools from a script, which goes on without the answer after 31 s (Codex 0.169). */
const LONGEST_HOLD = 25 * SECOND;

/** The hook does not say which rights the command asks for, so the user is told the most that it could get. */
const RIGHTS = 'May run with the sandbox off: Codex does not say which rights it asks for';

export function describeRequest(payload: Payload, id: string, now: number): Request {
  const { tool_name: tool = '', tool_input: input = {}, cwd: folder } = payload;
  const { command, description } = input;
  const content: Content = { tool, folder, notes: [], fields: listGivenFields(input), effect: { kind: 'fields' } };
  const requestWith = (shown: Partial<Content>): Request => ({
    id,
    arrivedAt: now,
    content: { ...content, ...shown },
    hidesDialog: true,
    lifetimeMs: LONGEST_HOLD,
  });
  if (tool.startsWith('mcp__')) return requestWith({});
  if (tool === SHELL && typeof command === 'string') {
    const claim = typeof description === 'string' ? description : undefined;
    const fields = listGivenFields(input, claim === undefined ? ['command'] : ['command', 'description']);
    return requestWith({ effect: { kind: 'command', command }, notes: [RIGHTS], fields, description: claim });
  }
  if (tool === PATCH && typeof command === 'string' && listPatchedFiles(command).length > 0) {
    const effect = effectOfChange({ patch: command }, listGivenFields({ patch: command }));
    return requestWith({ effect, fields: listGivenFields(input, ['command']) });
  }
  return showOnly(requestWith({}), 'beckon cannot tell all that this would allow.');
}

/** A patch is then shown as it was sent, since beckon does not know which files to compare it with. */
export function showOnly({ id, arrivedAt, content }: Request, reason: string): Request {
  const { effect, fields } = content;
  const shown: Content =
    effect.kind === 'files'
      ? { ...content, effect: { kind: 'fields' }, fields: [...fields, ...effect.asSent] }
      : content;
  return { id, arrivedAt, content: shown, showOnly: reason, lifetimeMs: Infinity };
}

export function hasRelativePaths({ tool_name: tool, tool_input: input }: Payload): boolean {
  const files = tool === PATCH && typeof input?.command === 'string' ? listPatchedFiles(input.command) : [];
  return files.some(({ path, movedTo = path }) => !isAbsolute(path) || !isAbsolute(movedTo));
}

/**
 * Where the patch of a PreToolUse will be applied. `cd sub && apply_patch …` asks with the same paths and the same
 * `cwd` as a patch to the session's own folder.
 */
export function folderOfPatch({ tool_name: tool, tool_input: input, cwd }: Payload): string | undefined {
  return tool === PATCH || (tool === SHELL && /^apply_patch\s*<</.test(String(input?.command))) ? cwd : undefined;
}
