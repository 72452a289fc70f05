// What links cost.

import { closeTogether, expectHosts, routeTo } from '../test/support/hosts.mjs';
import { Sandbox } from '../test/support/sandbox.mjs';
import { startSshd } from '../test/support/sshd.mjs';
import { until } from '../test/support/wait.mjs';
import { cpuShare, interleave, ratio, settle } from './measure.mjs';
import { Rig } from './rig.mjs';

const HOSTS = 20;
const SESSIONS = 25;

export const link = () =>
  Rig.with({}, (far) =>
    Rig.with({}, async (desk) => {
      closeTogether(desk.box, far.box);
      await startSshd(desk.box, far.box);
      desk.configure({ hosts: { build: { ssh: 'far' } } });
      await expectHosts(desk.box, { build: 'linked' });
      const dashboard = await desk.tmux.dashboard();
      const times = await interleave([desk.timeChange(dashboard, far), desk.timeChange(dashboard)]);
      return [ratio("far event to the desk's frame, over loopback ssh, against a local event", times, 2)];
    }),
  );

export const hosts = () =>
  Rig.with({}, (alone) =>
    Rig.with({}, async (desk) => {
      const boxes = Array.from({ length: HOSTS }, () => new Sandbox());
      try {
        await linkAll(desk, boxes);
        const trials = [];
        for (const rig of [desk, alone]) trials.push(rig.timeChange(await rig.tmux.dashboard()));
        const times = await interleave(trials);
        await desk.sessions.at(-1).send('SessionEnd');
        await settle();
        return [
          ratio(`local event to frame with ${HOSTS} hosts of ${SESSIONS} sessions, against none`, times, 1.5),
          await cpuShare(`the desk's CPU with those ${HOSTS} links idle`, [desk.box.servicePid], 0.5),
        ];
      } finally {
        await desk.box.beckon('off');
        for (const box of boxes) await box.close();
      }
    }),
  );

/** Each host is a real service. */
async function linkAll(desk, boxes) {
  const routes = {};
  for (const [index, box] of boxes.entries()) {
    await box.start();
    for (let count = 0; count < SESSIONS; count++) await box.session(`project-${count}`).send('SessionStart');
    routes[`host-${index}`] = routeTo(box);
  }
  desk.configure({ hosts: routes });
  const countFar = async () => (await desk.box.list()).filter(({ host, lost }) => host && !lost).length;
  await until(async () => (await countFar()) === HOSTS * SESSIONS, undefined, 120_000);
}
