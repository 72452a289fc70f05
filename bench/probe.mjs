// Loaded into the service by the soak. On SIGUSR2 it reports what the process holds.
import { readdirSync, writeFileSync } from 'node:fs';

process.on('SIGUSR2', () => {
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const listeners = process.eventNames().reduce((sum, name) => sum + process.listenerCount(name), 0);
  const report = { heap: heapUsed + arrayBuffers, descriptors: readdirSync('/dev/fd').length, listeners };
  writeFileSync(`${process.env.HOME}/probe.json`, JSON.stringify(report));
});
