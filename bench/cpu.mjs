// What it costs to wait.
import { startIdleCodex } from '../test/agents/codex/idle-session.mjs';
import { startFakeGemini } from '../test/agents/gemini/fake-gemini.mjs';
import { ROOT } from '../test/support/sandbox.mjs';
import { until } from '../test/support/wait.mjs';
import { cpuShare, settle } from './measure.mjs';
import { Rig } from './rig.mjs';

export const cpu = () =>
  Rig.with({}, async (rig) => {
    await rig.tmux.dashboard();
    const pids = [rig.box.servicePid];
    await settle();
    const idle = await cpuShare('CPU of a core, with a dashboard open: all idle', pids, 0.3);
    await rig.startCall(rig.sessions[0], 'make');
    return [idle, await cpuShare('the same, one session working', pids, 1)];
  });

export const waiting = () =>
  Rig.with({}, async ({ box, tmux, sessions }) => {
    await tmux.attach();
    await sessions[0].request('make');
    await box.expectPages(1);
    await settle();
    // The hook's watchdog starts one `sleep 1` after another. They are counted as its children, once they have ended.
    const lasting = box.listProcesses().filter((line) => !/ sleep 1$/.test(line));
    const everyProcess = lasting.map((line) => Number.parseInt(line, 10));
    return [
      await cpuShare('CPU with one request waiting and one page standing, children and tmux included', everyProcess, 1),
    ];
  });

export const agents = () =>
  Rig.with({ sessions: 1 }, async ({ box, tmux }) => {
    await box.beckon('install', '--agent', 'gemini');
    await startIdleCodex(box, tmux);
    await tmux.window(`exec node '${ROOT}/test/agents/opencode/idle-session.mjs'`);
    await startFakeGemini(box, await tmux.window());
    await until(async () => new Set((await box.list()).map(({ agent }) => agent)).size === 4);
    await tmux.dashboard();
    await settle();
    return [await cpuShare('idle CPU with one session of each agent', [box.servicePid], 0.3)];
  });
