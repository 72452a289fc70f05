/** The latest `Rig`. It is apart from replay.mjs, which imports the very modules that rig-mocks.mjs replaces. */
export const current = { rig: undefined };
