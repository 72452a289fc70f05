// What it costs to wait.
import { sleep } from '../test/support/wait.mjs';
import { cpuShare } from './measure.mjs';
import { Rig } from './rig.mjs';

/** V8 tidies up for some seconds after a start. */
const settle = () => sleep(30_000);

export const cpu = () =>
  Rig.with({}, async (rig) => {
    await rig.tmux.dashboard();
    const pids = [rig.box.servicePid];
    await settle();
    const idle = await cpuShare('CPU of a core, with a dashboard open: all idle', pids, 0.1);
    await rig.startCall(rig.sessions[0], 'make');
    return [idle, await cpuShare('the same, one session working', pids, 1)];
  });

export const waiting = () =>
  Rig.with({}, async ({ box, tmux, sessions }) => {
    await tmux.attach();
    await sessions[0].request('make');
    await box.expectPages(1);
    await settle();
    const everyProcess = box.listProcesses().map((line) => Number.parseInt(line, 10));
    return [
      await cpuShare(
        'CPU with one request waiting and one page standing, children and tmux included',
        everyProcess,
        0.5,
      ),
    ];
  });
