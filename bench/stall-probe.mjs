// Loaded into the service by the benchmark of stalls. On SIGUSR2 it reports the longest since the last report.
import { writeFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';

if (process.argv[1]?.endsWith('service.js')) {
  const delays = monitorEventLoopDelay({ resolution: 2 });
  delays.enable();
  process.on('SIGUSR2', () => {
    writeFileSync(`${process.env.HOME}/stall`, String(delays.max / 1e6));
    delays.reset();
  });
}
