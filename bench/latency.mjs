// How soon things happen.

import { once } from 'node:events';
import { constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { bash } from '../test/support/fake-session.mjs';
import { interleave, ratio, runShell, time, timeNode } from './measure.mjs';
import { Rig } from './rig.mjs';

export const hook = () =>
  Rig.with({}, async (rig) => {
    const [session] = rig.sessions;
    const payload = session.payload('PreToolUse', bash(`make ${'x'.repeat(800)}`));
    const times = await interleave(
      [
        () => time(() => rig.startCall(session, 'make')),
        () => time(() => runShell('cat >/dev/null', rig.box.env, payload)),
      ],
      { rounds: 201, restMs: 15 },
    );
    return [ratio("the hook, 1 KB event, against `sh -c 'cat >/dev/null'`", times, 2)];
  });

export const frames = () =>
  Rig.with({}, async (rig) => {
    const shell = await rig.tmux.create('new-window', '-t', 'work:', 'PS1="ready> " exec sh');
    const typeAndWait = async (line, text, then) => {
      const finished = rig.drawn(shell, 'ready> ');
      const ms = await time(() => {
        rig.command(`send-keys -t ${shell.id} '${line}' Enter`);
        return rig.drawn(shell, text);
      });
      if (then) rig.command(`send-keys -t ${shell.id} ${then}`);
      await finished;
      return ms;
    };
    await shell.waitFor('ready>');
    const opening = await interleave([
      () => typeAndWait('beckon', 'close', 'C-c'),
      () => typeAndWait('node -p 1', '[33m1'),
    ]);
    const changing = await interleave([timeChange(rig, await rig.tmux.dashboard()), () => timeNode(rig.box.env)]);
    return [
      ratio('`beckon` to first frame, against `node -p 1`', opening, 0.75),
      ratio('hook start to changed frame, against `node -p 1`', changing, 0.75),
    ];
  });

export const scale = () =>
  Rig.with({ sessions: 200 }, (large) =>
    Rig.with({}, async (small) => {
      const trials = [timeChange(large, await large.tmux.dashboard()), timeChange(small, await small.tmux.dashboard())];
      return [ratio('event to frame at 200 sessions, against 20', await interleave(trials), 1.5)];
    }),
  );

export const scrolling = () =>
  Rig.with({}, (large) =>
    Rig.with({}, async (small) => {
      const trials = [await timeScroll(large, 100_000), await timeScroll(small, 50)];
      return [ratio('a scroll key in a 5 MB request, against a 50-line one', await interleave(trials), 2)];
    }),
  );

export const pages = () =>
  Rig.with({}, async (rig) => {
    const { box, tmux } = rig;
    const fifo = box.path('pages');
    await box.spawn('mkfifo', [fifo]);
    box.configure({ pages: { command: ['/bin/sh', '-c', 'cat >"$0"', fifo] } });
    const stream = new Socket({ fd: openSync(fifo, constants.O_RDWR | constants.O_NONBLOCK), writable: false });
    const lines = createInterface(stream);
    const [session] = rig.sessions;
    const terminal = await tmux.attach();
    const go = (pane) => rig.command(`select-window -t ${pane.id}`);
    const timeUntilPage = (action) => time(() => Promise.all([once(lines, 'line'), action()]));
    const [request, arrival, node] = await interleave([
      () => timeUntilPage(() => void rig.hook(session, 'PermissionRequest', bash('make'))),
      async () => {
        const ms = await timeUntilPage(() => go(session.pane));
        await session.send('Interrupt');
        go(tmux.first);
        await terminal.expectShowing(tmux.first);
        return ms;
      },
      () => timeNode(box.env),
    ]);
    stream.destroy();
    return [
      ratio('request to page, against `node -p 1`', [request, node], 3),
      ratio('arrival to withdrawal, against `node -p 1`', [arrival, node], 3),
    ];
  });

function timeChange(rig, dashboard) {
  return (round) =>
    time(() => {
      // Ink writes a line only from its first change.
      const program = `${round % 2 ? 'odd' : 'even'}${round}z`;
      void rig.startCall(rig.sessions.at(-1), program);
      return rig.drawn(dashboard, program);
    });
}

/** Up and down by turns, so that a short request never reaches its end. */
async function timeScroll(rig, lineCount) {
  const lines = Array.from({ length: lineCount }, (_, index) => `echo line-${index}-`.padEnd(52, 'x'));
  const dashboard = await rig.tmux.dashboard();
  await rig.sessions[0].request(lines.join('\n'));
  await dashboard.waitArmed('n');
  return (round) =>
    time(() => {
      rig.command(`send-keys -t ${dashboard.id} ${round % 2 ? 'Up' : 'Down'}`);
      return rig.drawn(dashboard, 'more lines');
    });
}
