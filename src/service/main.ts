// The service's process. `beckon start` runs it, and reads one line: empty once it listens, or else the problem.
import { messageOf } from '../system/errors.ts';
import { logFault } from '../system/log.ts';
import { startService } from './service.ts';

// A crash leaves the lock's file behind, by which the next tmux hook knows to start another service.
process.on('uncaughtException', (error) => {
  logFault('the service', error);
  process.exit(1);
});
process.on('unhandledRejection', (error) => logFault('a background task', error));
process.stdout.on('error', () => {});

try {
  const service = await startService(() => process.exit(0));
  process.on('SIGTERM', () => service?.stop('closed'));
  process.on('SIGINT', () => service?.stop('closed'));
  process.on('SIGHUP', () => service?.stop('again'));
  process.stdout.write('\n', () => {
    // Another service holds the lock.
    if (!service) process.exit(0);
  });
} catch (error) {
  process.stdout.write(`${messageOf(error)}\n`, () => process.exit(1));
}
