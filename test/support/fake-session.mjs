// Stands for Claude Code: it sends payloads through the real hook, and keeps a registry entry.
import { until } from './wait.mjs';

export const bash = (command, extra) => ({ tool_name: 'Bash', tool_input: { command, ...extra } });

export class FakeSession {
  constructor(sandbox, { id, project, pane, pid = pane?.pid, env }) {
    Object.assign(this, { sandbox, id, pane, pid, cwd: sandbox.path('code', project) });
    this.env = { ...pane?.env, ...(pid && { CLAUDE_PID: String(pid) }), CLAUDE_PROJECT_DIR: this.cwd, ...env };
  }

  payload(event, fields) {
    return `${JSON.stringify({ session_id: this.id, cwd: this.cwd, hook_event_name: event, ...fields })}\n`;
  }

  /** The hook's process. It ends once the service has handled the event. */
  send(event, fields = {}) {
    return this.sandbox.beckon('hook', { input: this.payload(event, fields), env: this.env });
  }

  /** Resolves once the request is listed. `decision()` is what its hook printed, or undefined for nothing. */
  async request(call = 'npm test', fields = {}) {
    const count = async () =>
      (await this.sandbox.list()).find(({ id, host }) => id === this.id && !host)?.requests ?? 0;
    const before = await count();
    const hook = this.send('PermissionRequest', { ...(typeof call === 'string' ? bash(call) : call), ...fields });
    await until(async () => hook.exitCode !== null || (await count()) > before);
    const decision = async () => {
      const { stdout, stderr, exitCode } = await hook;
      if (exitCode !== 0 || stderr) throw new Error(`the hook exited with ${exitCode}: ${stderr}`);
      return stdout ? JSON.parse(stdout).hookSpecificOutput.decision : undefined;
    };
    return { pid: hook.pid, decision, isWaiting: () => hook.exitCode === null };
  }

  register(fields = {}) {
    const now = Date.now();
    const entry = { pid: this.pid, sessionId: this.id, cwd: this.cwd, startedAt: now, statusUpdatedAt: now, ...fields };
    return this.sandbox.write(
      `${this.env.CLAUDE_CONFIG_DIR ?? '.claude'}/sessions/${this.pid}.json`,
      JSON.stringify(entry),
    );
  }
}
