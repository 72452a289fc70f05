// Import this before anything of src/: it gives a `Rig` the clock, the processes, the titles and the log.
import { afterAll, beforeAll, vi } from 'vitest';
import { current } from './current-rig.mjs';

vi.mock('../../src/system/clock.ts', async (load) => ({
  ...(await load()),
  now: () => Date.now(),
  fromSystemTime: (time) => time,
}));

vi.mock('../../src/system/signal.ts', () => ({
  signal: () => false,
  isAlive: (pid) => !current.rig.deadPids.has(pid),
}));

vi.mock('../../src/system/run.ts', () => ({
  async run(argv) {
    const stdout = current.rig.run(argv);
    return stdout === undefined ? { stdout: '', stderr: '', failure: 'failed' } : { stdout, stderr: '', exitCode: 0 };
  },
}));

vi.mock('../../src/tmux/titles.ts', () => ({
  async listTitles(socket) {
    current.rig.titleListings++;
    return [...current.rig.titles].map(([id, title]) => ({
      pane: { socket, serverPid: 99, id },
      tty: id,
      title,
    }));
  },
}));

vi.mock('../../src/system/log.ts', () => ({
  log: (line) => current.rig.logged.push(line),
  logFault: (activity, error) => current.rig.logged.push(`${activity}: ${error?.stack}`),
}));

beforeAll(() => {
  vi.useFakeTimers();
  vi.stubEnv('HOME', '/nonexistent');
  for (const name of Object.keys(process.env))
    if (/^(CLAUDE|CODEX|OPENCODE|GEMINI|BECKON|XDG|TMUX)/.test(name)) vi.stubEnv(name, undefined);
});

afterAll(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});
