import { onTestFinished, vi } from 'vitest';

/** Until the test ends, source that runs in this process has the sandbox's environment and no other. */
export function adoptEnvironment(box) {
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(box.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}
