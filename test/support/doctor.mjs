// A sound set-up, in which a test breaks one part at a time.
import { expect } from 'vitest';
import { home, runCure, SETTINGS } from './home.mjs';

export async function healthy(options) {
  const box = home({ settings: {}, ...options });
  box.write('.tmux.conf', '');
  const tmux = await box.tmux('default', { readsConfig: true });
  await box.beckon('install');
  const { env } = tmux.first;
  const doctor = (...args) => box.beckon('doctor', ...args, { env });
  /** Without `cure`, it runs the command that doctor printed. `finding` also matches the line with the cure. */
  const expectCured = async (finding, cure, ...flags) => {
    const { stdout, exitCode } = await doctor(...flags);
    expect(stdout).toMatch(finding);
    expect(exitCode).toBe(stdout.includes('✗') ? 1 : 0);
    const firstLine = new RegExp(finding.source.split('\\n')[0]);
    await (cure ? cure() : runCure(box, stdout, firstLine, env));
    expect((await doctor(...flags)).stdout).not.toMatch(/^[✗!]/m);
  };
  return { box, tmux, doctor, expectCured };
}

/** Returns a function that undoes the edit. */
export function editSettings(box, edit, path = SETTINGS) {
  const before = box.read(path);
  const settings = JSON.parse(before);
  edit(settings);
  box.write(path, JSON.stringify(settings));
  return () => box.write(path, before);
}
