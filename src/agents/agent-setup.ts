// What `install`, `uninstall` and `doctor` need of an agent. The service never loads any of it.
import type { Change } from '../setup/changes.ts';
import type { Finding } from '../setup/finding.ts';
import type { Editor } from '../setup/user-file.ts';

export type AgentSetup = {
  /** Changes nothing. Throws a UserError if this agent cannot be set up. */
  plan(optIns: OptIns): Promise<InstallPlan>;
  isInstalled(): boolean;
  /** For every file, in any config folder, that may hold something of beckon's. */
  listEditors(): Editor[];
  /** Runs before the files are changed back, and resolves to what the user must know or do afterwards. */
  prepareUninstall?(): Promise<string[]>;
  check(optIns: OptIns, isServiceRunning: boolean): Promise<Finding[]>;
};

export type OptIns = { forms: boolean; followUps: boolean };

export type InstallPlan = {
  /** `what` completes "Added … to the file". */
  edits: { editor: Editor; what: string }[];
  /** In beckon's own share folder. */
  ownFiles?: Change[];
  /** Recorded under the agent's id, beside the paths of `edits`, so that any later uninstall finds them. */
  places?: string[];
  /** What the user must still do. */
  advice?: string[];
  /** Runs once the files are written and the service has started. */
  verify(isServiceRunning: boolean): Promise<Finding[]>;
};
