import { defineConfig } from 'vitest/config';

// The end-to-end tests spend their time waiting for the guard, so several can share a core.
const slow = { testTimeout: 90_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    maxWorkers: 3,
    expect: { poll: { timeout: 15_000, interval: 25 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.{ts,tsx}'],
          exclude: ['test/e2e', 'test/slow', 'test/real-client'],
          setupFiles: ['test/support/seed.mjs'],
          testTimeout: 60_000,
        },
      },
      { extends: true, test: { name: 'e2e', include: ['test/e2e/*.test.ts'], ...slow } },
      {
        extends: true,
        test: {
          name: 'real',
          include: ['test/{slow,real-client}/*.test.ts'],
          globalSetup: ['test/real-client/install-clients.mjs'],
          ...slow,
          testTimeout: 240_000,
        },
      },
    ],
  },
});
