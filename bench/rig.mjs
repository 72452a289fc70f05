// A service with sessions in a private tmux, and a way to hear what a pane draws at the moment that it does.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { bash } from '../test/support/fake-session.mjs';
import { Sandbox } from '../test/support/sandbox.mjs';
import { sleep } from '../test/support/wait.mjs';
import { runShell, time } from './measure.mjs';

const REPLY = `## Summary

I added a **token bucket** to \`login.ts\`, so that one address gets five tries a minute.

- the limit is read from \`config/limits.json\`
- a refused try answers \`429\`, with \`Retry-After\`

\`\`\`ts
const bucket = buckets.take(request.ip);
if (!bucket.allows()) return tooMany(bucket);
\`\`\`

Three tests still fail. Should I fix them?`;

/** Sooner than this after a Stop, a call is taken for one whose hook came late. */
const AFTER_STOP_MS = 1000;

let changes = 0;

export class Rig {
  #listeners = new Set();

  /** Everything that `work` starts is ended afterwards. */
  static async with(options, work) {
    const rig = new Rig();
    rig.box = new Sandbox(options);
    rig.configure(options.settings);
    try {
      await rig.#build(options);
      return await work(rig);
    } finally {
      rig.control?.kill();
      await rig.box.close();
    }
  }

  /** The sessions are unread, and each would page after a minute. A part that wants a page makes its own. */
  configure(settings = {}) {
    this.box.configure({ ...settings, pages: { idle: false, ...settings.pages } });
  }

  /** Runs the command that `beckon install` wrote for this event. */
  hook(session, event, fields, shell) {
    const [{ hooks }] = this.installed[event];
    return runShell(hooks[0].command, { ...this.box.env, ...session.env }, session.payload(event, fields), shell);
  }

  /** About 1 KB, and it changes the row to `Running <program>`. */
  startCall(session, program) {
    return this.hook(session, 'PreToolUse', { ...bash(`${program} ${'x'.repeat(800)}`), tool_use_id: program });
  }

  /** Resolves when the pane's program has written this text. */
  drawn(pane, text) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`${text} was never drawn`)), 20_000);
      let written = '';
      const listener = (id, output) => {
        if (id === pane.id) written += output;
        if (!written.includes(text)) return;
        clearTimeout(timer);
        this.#listeners.delete(listener);
        resolve();
      };
      this.#listeners.add(listener);
    });
  }

  /** A trial: from the start of a hook in `sender`, until this dashboard has drawn the change. */
  timeChange(dashboard, sender = this) {
    return () =>
      time(() => {
        const program = `step${++changes}z`;
        void sender.startCall(sender.sessions.at(-1), program);
        return this.drawn(dashboard, program);
      });
  }

  /** Through the control client, so that no process has to start. */
  command(line) {
    this.control.stdin.write(`${line}\n`);
  }

  async #build({ sessions = 20, env }) {
    const { box } = this;
    await box.start({ env });
    await box.beckon('install');
    this.installed = JSON.parse(box.read('.claude/settings.json')).hooks;
    this.tmux = await box.tmux('default', { columns: 100, rows: 30 });
    this.sessions = [];
    for (let index = 0; index < sessions; index++) {
      const session = box.session(`project-${index}`, { pane: await this.tmux.window() });
      await session.send('SessionStart');
      await session.send('Stop', { last_assistant_message: REPLY });
      this.sessions.push(session);
    }
    this.control = spawn('tmux', ['-S', this.tmux.socket, '-C', 'attach', '-f', 'ignore-size'], { env: box.env });
    createInterface(this.control.stdout).on('line', (line) => {
      const [, id, output] = /^%output (%\d+) (.*)$/.exec(line) ?? [];
      if (id) for (const listener of this.#listeners) listener(id, output);
    });
    await sleep(AFTER_STOP_MS);
  }
}
