import { expect } from 'vitest';

/** The sandbox's beckon, however it was installed, allows a request from its dashboard. */
export async function expectMainJob(box) {
  const tmux = await box.tmux();
  const dashboard = await tmux.dashboard(`exec '${box.launcher}'`);
  const request = await box.session('api', { pane: await tmux.window() }).request();
  await dashboard.answer('y');
  expect(await request.decision()).toEqual({ behavior: 'allow' });
}
