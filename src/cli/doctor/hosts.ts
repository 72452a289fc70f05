import { currentSettings } from '../../settings/load.ts';
import { type Finding, failure, ok } from '../../setup/finding.ts';
import { askOrFail } from '../ask.ts';
import { describeLinked } from '../commands/hosts.ts';

/** This also makes the service try again a host that has refused a login. */
export async function checkHosts(): Promise<Finding[]> {
  const retry = Object.keys(currentSettings().hosts);
  if (retry.length === 0) return [];
  const reports = await askOrFail({ name: 'hosts', retry, authSocket: process.env.SSH_AUTH_SOCK });
  return reports.map((report) => {
    const { name, state, problem } = report;
    if (state === 'linked') return ok('host', `${name} is ${describeLinked(report)}`);
    return failure('host', `${name}: ${problem?.cause ?? 'it has not answered yet'}`, problem?.cure);
  });
}
