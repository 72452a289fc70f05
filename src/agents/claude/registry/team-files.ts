// Each team has a file, `<config>/teams/<team>/config.json`. It is an internal format, so what does not fit is ignored.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { attempt } from '../../../system/errors.ts';
import { identifier, keepValid, optional, readJson, shortText } from '../../shared/schemas.ts';
import { watchFiles } from './watcher.ts';

const memberSchema = z.object({
  name: shortText,
  tmuxPaneId: identifier,
  /** A teammate inside the lead's process is left out, since the lead's own hooks and record tell of it. */
  backendType: z.string().refine((type) => type !== 'in-process'),
  /** This is missing until its first turn has begun. */
  isActive: z.boolean().catch(true),
});

const teamSchema = z.object({
  leadSessionId: identifier,
  /** After `/clear`, the lead has another session id. */
  leadProcess: optional(z.object({ pid: z.number() })),
  members: z.array(z.unknown()).transform((members) => keepValid(members, memberSchema)),
});

export type Team = z.infer<typeof teamSchema>;

export type Member = Team['members'][number];

/** `onChange` gets no team once the file has gone. */
export function watchTeamFiles(configFolder: string, onChange: (path: string, team?: Team) => void) {
  const folder = join(configFolder, 'teams');
  const watcher = watchFiles(folder, {
    pattern: /^[^/]+(\/config\.json)?$/,
    onRead(bytes, path) {
      const { data: team } = readJson(bytes, teamSchema);
      if (team) onChange(path, team);
    },
    onRemove: onChange,
  });

  /** The files are read at once, since a lead's record would be misread without them. */
  function ensure(): void {
    if (!watcher.ensure()) return;
    for (const name of attempt(() => readdirSync(folder)) ?? []) watcher.read(join(folder, name, 'config.json'));
  }

  return { ensure, close: watcher.close };
}
