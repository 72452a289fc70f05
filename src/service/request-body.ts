// A request with its effect worked out: which words of a command are programs, and what becomes of a file.
import { isAbsolute } from 'node:path';
import { compareWithFile, type FileChange, LONGEST_COMPARED } from '../state/file-effect.ts';
import type { Request } from '../state/model.ts';
import { findPrograms } from '../state/shell/effects.ts';
import type { RequestBody } from '../state/source.ts';
import { followLinks, inspectFile } from '../system/inspect-file.ts';
import { abbreviateHome } from '../system/paths.ts';

/** Paths inside `sessionFolder` are shown from there. */
export async function readRequestBody(request: Request, sessionFolder: string): Promise<RequestBody> {
  const { effect, ...content } = request.content;
  const body = { ...content, folder: abbreviateHome(content.folder), offer: request.offer };
  if (effect.kind === 'fields') return { ...body, effect };
  if (effect.kind === 'command') return { ...body, effect: { ...effect, programs: findPrograms(effect.command) } };

  const path = locateFile(effect, request);
  const file = await inspectFile(path, LONGEST_COMPARED);
  const { notes, ...compared } = compareWithFile(effect, file);
  const shown = shorten(path, sessionFolder);
  // A link above the session's own folder leads nowhere surprising.
  const real = file.realPath === path ? shown : shorten(file.realPath, await followLinks(sessionFolder));
  const place = { path: shown, target: real === shown ? undefined : real, version: file.version };
  return { ...body, notes: [...notes, ...body.notes], effect: { kind: 'file', ...compared, ...place } };
}

/** Undefined for a request that is about no file. */
export async function readFileVersion(request: Request): Promise<string | undefined> {
  const { effect } = request.content;
  return 'path' in effect ? (await inspectFile(locateFile(effect, request), LONGEST_COMPARED)).version : undefined;
}

/** As written: tidying `link/..` away would name another file. */
const locateFile = ({ path }: FileChange, { content }: Request) =>
  isAbsolute(path) ? path : `${content.folder}/${path}`;

function shorten(path: string, folder: string): string {
  const inside = path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : '';
  // From a folder named `~`, or with a doubled slash, a shortened path would read as another one.
  return /^[^~/]/.test(inside) ? inside : abbreviateHome(path);
}
