// The agents, as the commands that set up and check them need them.
import { existsSync } from 'node:fs';
import type { OptIns } from '../../agents/agent-setup.ts';
import { loadAgents } from '../../agents/agents.ts';
import { FOLLOW_UPS_FILE } from '../../hooks/installed.ts';
import { currentSettings } from '../../settings/load.ts';
import { sharePath } from '../../setup/share-folder.ts';
import { migratePlaces } from './migrate.ts';

/** The default agent comes first. */
export async function loadSetups() {
  migratePlaces();
  return Promise.all((await loadAgents()).map(async (agent) => ({ agent, setup: await agent.loadSetup() })));
}

export const readOptIns = (): OptIns => ({
  forms: currentSettings().answers.forms,
  followUps: existsSync(sharePath(FOLLOW_UPS_FILE)),
});
