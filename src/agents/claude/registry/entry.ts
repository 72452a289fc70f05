// One file of Claude's registry, `<config>/sessions/<pid>.json`. It is an internal format: what does not fit is ignored.
import * as z from 'zod';
import type { RegistryEvent } from '../../../state/sessions/events.ts';
import type { RegistryStatus } from '../../../state/sessions/model.ts';
import { fromSystemTime } from '../../../system/clock.ts';
import type { SessionRecord } from '../../agent.ts';
import { directory, identifier, optional, shortText } from '../../shared/fields.ts';
import { CLAUDE, originOfEntrypoint } from '../identity.ts';

const time = optional(z.number().positive());

const entrySchema = z.object({
  pid: z
    .int()
    .min(1)
    .max(2 ** 31 - 1),
  sessionId: identifier,
  cwd: directory,
  entrypoint: optional(z.string()),
  name: optional(shortText),
  nameSource: optional(z.string()),
  spare: optional(z.boolean()),
  status: optional(z.enum(['idle', 'shell', 'busy', 'waiting'])),
  waitingFor: optional(z.string()),
  statusUpdatedAt: time,
  promptedAt: time,
  startedAt: time,
  updatedAt: time,
  procStart: optional(z.string()),
  tmux: optional(shortText),
  jobId: optional(identifier),
  parkedJobId: optional(identifier),
});

export function parseRegistryEntry(value: unknown): SessionRecord | undefined {
  const { data } = entrySchema.safeParse(value);
  if (!data) return undefined;
  const event: RegistryEvent = {
    type: 'registry',
    agent: CLAUDE,
    sessionId: data.sessionId,
    directory: data.cwd,
    origin: { ...originOfEntrypoint(data.entrypoint), pid: data.pid },
    // A derived name only repeats the project.
    name: data.nameSource === 'derived' || data.name === data.jobId ? undefined : data.name,
    isSpare: data.spare ?? false,
    status: data.status === 'waiting' ? dialogOf(data.waitingFor) : data.status,
    statusAt: data.statusUpdatedAt && fromSystemTime(data.statusUpdatedAt),
    promptedAt: data.promptedAt && fromSystemTime(data.promptedAt),
    job: data.jobId,
    parkedFor: data.parkedJobId,
  };
  const aliveAt = data.updatedAt ?? data.startedAt;
  return { event, aliveAt: aliveAt && fromSystemTime(aliveAt), startTicks: data.procStart, tmuxTarget: data.tmux };
}

function dialogOf(waitingFor = ''): RegistryStatus {
  if (waitingFor === 'permission prompt') return 'permission';
  return waitingFor === 'input needed' ? 'input' : 'dialog';
}
