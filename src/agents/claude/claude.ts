import type { Agent, WatchContext, Watcher } from '../agent.ts';
import { CLAUDE } from './identity.ts';
import { parsePayload } from './payload.ts';
import { openChannels } from './prompts/channels.ts';
import type { EntryRecord } from './registry/entry.ts';
import { followJobs } from './registry/jobs.ts';
import { watchRegistries } from './registry/registries.ts';
import { followTeams } from './registry/teams.ts';
import { followHoldUps } from './transcript/hold-ups.ts';
import { recallEntry } from './transcript/recall.ts';
import { transcriptPath } from './transcript/rows.ts';

export const agent: Agent = {
  ...CLAUDE,
  product: 'Claude Code',
  watch,
  loadSetup: async () => (await import('./setup/setup.ts')).setup,
};

function watch(context: WatchContext): Watcher {
  const teams = followTeams(context);
  const jobs = followJobs(context);
  const holdUps = followHoldUps(context);
  const registries = watchRegistries(context, { onEntry, onTeam: teams.noteTeam });
  const channels = openChannels(context);

  function onEntry(entry: EntryRecord, configFolder: string): void {
    const transcript = transcriptPath(configFolder, entry.directory, entry.sessionId);
    const corrected = teams.noteEntry(jobs.noteEntry(entry, configFolder));
    holdUps.noteRecord(corrected, transcript);
    context.report({ ...corrected, recall: () => recallEntry(transcript, corrected.record) });
  }

  return {
    ...channels,
    seemsInstalled: registries.seemsInstalled,
    parse(payload, variables, now) {
      const { event, transcript, isUnattended = false, ...parsed } = parsePayload(payload, variables, now);
      if (!event) return parsed;
      holdUps.noteEvent(event, transcript);
      return { ...parsed, event: teams.noteEvent(event, isUnattended) };
    },
    follow() {
      teams.follow();
      jobs.follow();
    },
    tend(variables) {
      registries.tend(variables);
      channels.tend();
      // The rest is done every few seconds, and not for each message.
      if (variables) return;
      teams.follow();
      jobs.tend();
      void holdUps.check();
    },
  };
}
