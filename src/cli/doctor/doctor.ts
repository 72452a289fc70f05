import { checkClaude } from './claude.ts';
import { report } from './finding.ts';
import { checkPages } from './pages.ts';
import { checkPluginBuild, checkService, checkSettings } from './service.ts';
import { checkTmux } from './tmux.ts';

export async function doctor({ page }: { page?: boolean }): Promise<void> {
  const service = await checkService();
  const isRunning = service.level === 'ok';
  report([checkSettings(), ...checkPluginBuild(), service]);
  report(await checkClaude(isRunning));
  report(await checkTmux(isRunning));
  if (isRunning) report(await checkPages(Boolean(page)));
}
