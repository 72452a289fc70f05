// What `install`, `uninstall` and `doctor` need of an agent. The service never loads any of it.
import type { Listed } from '../hooks/commands.ts';
import type { Change } from '../setup/changes.ts';
import type { Finding } from '../setup/finding.ts';
import type { Editor } from '../setup/user-file.ts';

export type AgentSetup = {
  /** Changes nothing. Throws a UserError if this agent cannot be set up. */
  plan(optIns: OptIns): Promise<InstallPlan>;
  isInstalled(): boolean;
  /** Gives an editor for every file, in any config folder, that may hold something of beckon's. */
  listEditors(): Editor[];
  /** Runs before the files are changed back, and returns what the user must know or do afterwards. */
  prepareUninstall?(): string[];
  /** Called for each agent that is installed, or for the default one if none is. */
  check(context: OptIns & { isServiceRunning: boolean; listSessions(): Promise<Listed[]> }): Promise<Finding[]>;
};

export type OptIns = { forms: boolean; followUps: boolean };

export type InstallPlan = {
  /** The user's files, which are recorded under the agent's id. `what` completes "Added … to the file". */
  edits: { editor: Editor; what: string }[];
  /** Files that are beckon's alone, and are written whole. */
  ownFiles?: Change[];
  /** What the user must still do. */
  advice: string[];
  /** Runs once the files are written and the service has started. */
  verify(isServiceRunning: boolean): Promise<Finding[]>;
};
