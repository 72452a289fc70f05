import { askOrFail } from '../ask.ts';
import { loadSetups, readOptIns } from '../install/agent-setups.ts';
import { report } from '../output.ts';
import { checkHosts } from './hosts.ts';
import { checkPages } from './pages.ts';
import { checkPluginBuild, checkService, checkSettings } from './service.ts';
import { checkTmux } from './tmux.ts';

export async function doctor({ page }: { page?: boolean }): Promise<void> {
  const service = await checkService();
  const isServiceRunning = service.level === 'ok';
  report([checkSettings(), ...checkPluginBuild(), service]);
  const setups = (await loadSetups()).map(({ setup }) => setup);
  const installed = setups.filter((setup) => setup.isInstalled());
  const context = { ...readOptIns(), isServiceRunning, listSessions: () => askOrFail({ name: 'list' }) };
  for (const setup of installed.length > 0 ? installed : setups.slice(0, 1)) report(await setup.check(context));
  report(await checkTmux(isServiceRunning));
  if (!isServiceRunning) return;
  report(await checkHosts());
  report(await checkPages(Boolean(page)));
}
