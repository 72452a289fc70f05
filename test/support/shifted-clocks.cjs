// Preloaded into a service. On SIGUSR2 it moves the clocks that ~/shift names by as many milliseconds, and removes that file.
const { readFileSync, rmSync } = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const os = require('node:os');

const shifts = { system: 0, awake: 0, uptime: 0 };
const real = { system: Date.now, awake: performance.now.bind(performance), uptime: os.uptime };
Date.now = () => real.system() + shifts.system;
performance.now = () => real.awake() + shifts.awake;
os.uptime = () => real.uptime() + shifts.uptime / 1000;
syncBuiltinESMExports();

process.on('SIGUSR2', () => {
  const path = `${os.homedir()}/shift`;
  for (const [name, ms] of Object.entries(JSON.parse(readFileSync(path, 'utf8')))) shifts[name] += ms;
  rmSync(path);
});
