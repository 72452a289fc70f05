// In a folder that the user has not trusted, Gemini CLI runs no hook at all, so its sessions there are never listed.
import { join } from 'node:path';
import { type Finding, note, ok } from '../../../setup/finding.ts';
import { parseSettings } from '../../../setup/hook-file.ts';
import { readTextFile } from '../../../system/files/text-file.ts';
import { abbreviateHome } from '../../../system/paths.ts';
import { plural } from '../../../text/duration.ts';
import { safeText } from '../../../text/safe/markers.ts';
import { DIALECT } from './entries.ts';

const LINK = 'Gemini trust';
const MOST_NAMED = 5;

/** Throws a UserError if the file does not parse. */
export function checkTrust(configFolder: string): Finding[] {
  const path = process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(configFolder, 'trustedFolders.json');
  const rules = parseSettings(path, readTextFile(path) ?? '', DIALECT)?.children ?? [];
  const refused = rules.flatMap(({ children: [folder, level] = [] }) =>
    level?.value === 'DO_NOT_TRUST' ? safeText(abbreviateHome(String(folder?.value))) : [],
  );
  if (rules.length === 0)
    return [note(LINK, 'no folder is trusted yet, so no hook runs', 'Trust your project when Gemini CLI asks.')];
  if (refused.length === 0) return [ok(LINK, `${plural(rules.length, 'folder')} trusted; hooks run only there`)];
  const more = refused.length > MOST_NAMED ? ` and ${refused.length - MOST_NAMED} more` : '';
  const cause = `no hook runs in ${refused.slice(0, MOST_NAMED).join(', ')}${more}, which you have not trusted`;
  return [note(LINK, cause, 'To see the sessions there, type /permissions trust in Gemini CLI.')];
}
