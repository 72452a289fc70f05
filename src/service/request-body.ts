// A request with its effect worked out: which words of a command are programs, and what becomes of a file.
import { createHash } from 'node:crypto';
import { isAbsolute } from 'node:path';
import { compareWithFile, LONGEST_COMPARED } from '../state/file-effect.ts';
import type { Request } from '../state/model.ts';
import { findPrograms } from '../state/shell/effects.ts';
import type { FileEffect, RequestBody } from '../state/source.ts';
import { followLinks, type InspectedFile, inspectFile } from '../system/inspect-file.ts';
import { abbreviateHome } from '../system/paths.ts';

/** Paths inside `sessionFolder` are shown from there. */
export async function readRequestBody(request: Request, sessionFolder: string): Promise<RequestBody> {
  const { effect, ...content } = request.content;
  const files = await inspectFiles(request);
  const body = {
    ...content,
    folder: abbreviateHome(content.folder),
    offer: request.offer,
    version: versionOf(request, files),
  };
  if (effect.kind === 'fields' || effect.kind === 'questions') return { ...body, effect };
  if (effect.kind === 'command') return { ...body, effect: { ...effect, programs: findPrograms(effect.command) } };
  if (effect.kind === 'plan')
    return { ...body, effect: { kind: 'plan', text: files[0] ? (files[0].text ?? '') : effect.text } };

  const realFolder = await followLinks(sessionFolder);
  const notes: string[] = [];
  const changes = effect.kind === 'files' ? effect.changes : [effect];
  const effects = files.flatMap((file, index): FileEffect[] => {
    const change = changes[index];
    if (!change) return [];
    const { notes: more, ...compared } = compareWithFile(change, file);
    notes.push(...more);
    const path = shorten(file.path, sessionFolder);
    // A link above the session's own folder leads nowhere surprising.
    const real = file.realPath === file.path ? path : shorten(file.realPath, realFolder);
    return [{ kind: 'file', ...compared, path, target: real === path ? undefined : real }];
  });
  const [only, second] = effects;
  return {
    ...body,
    notes: [...notes, ...body.notes],
    effect: only && !second ? only : { kind: 'files', files: effects },
  };
}

export const readFileVersion = async (request: Request) => versionOf(request, await inspectFiles(request));

async function inspectFiles(request: Request): Promise<(InspectedFile & { path: string })[]> {
  const { effect } = request.content;
  const files = [];
  for (const change of effect.kind === 'files' ? effect.changes : [effect]) {
    if (!('path' in change) || change.path === undefined) continue;
    const path = locateFile(change.path, request);
    files.push({ path, ...(await inspectFile(path, LONGEST_COMPARED)) });
  }
  return files;
}

/** An agent may renew a request under the same id. */
const versionOf = ({ arrivedAt }: Request, files: InspectedFile[]) =>
  createHash('sha256')
    .update(`${arrivedAt} ${files.map(({ version }) => version)}`)
    .digest('base64url');

/** As written: tidying `link/..` away would name another file. */
const locateFile = (path: string, { content }: Request) => (isAbsolute(path) ? path : `${content.folder}/${path}`);

function shorten(path: string, folder: string): string {
  const inside = path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : '';
  // From a folder named `~`, or with a doubled slash, a shortened path would read as another one.
  return /^[^~/]/.test(inside) ? inside : abbreviateHome(path);
}
