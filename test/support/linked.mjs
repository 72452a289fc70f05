import { sandbox, workplace } from './fixtures.mjs';
import { closeTogether, expectHosts, routeTo } from './hosts.mjs';
import { startSshd } from './sshd.mjs';

export const CONSENT = { link: { answers: true } };

/** A desk with a tmux server, linked to the host `build`, which has the session `api` in a background window. */
export async function linked({ settings = CONSENT, deskSettings } = {}) {
  const { box: far, tmux: farTmux, api } = await workplace({ settings });
  const hosts = { build: routeTo(far) };
  const desk = sandbox({ settings: { ...deskSettings, hosts } });
  closeTogether(desk, far);
  const tmux = await desk.tmux();
  await desk.start({ env: tmux.env });
  await expectHosts(desk, { build: 'linked' });
  return { desk, tmux, far, farTmux, api, hosts };
}

/** A desk whose `ssh far` logs in to the other sandbox. */
export async function overSsh() {
  const far = sandbox({ settings: CONSENT });
  const desk = sandbox();
  closeTogether(desk, far);
  return { far, desk, sshd: await startSshd(desk, far) };
}
