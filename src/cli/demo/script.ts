// What the demo's sessions do. It goes on by itself, and sooner when the viewer answers.
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../text/duration.ts';
import { ACCEPT_EDITS, AUTH, bash, type Call, CONCEALING_COMMAND, EDIT, QUESTION, REPLY, SESSIONS } from './lines.ts';
import { PROJECTS, type Project, type Stage } from './stage.ts';

type Verdict = { behavior: string; updatedInput?: { answers?: Record<string, string> } };

export async function play(stage: Stage, signal: AbortSignal): Promise<void> {
  const pause = (seconds: number) => sleep(seconds * SECOND, undefined, { signal });
  const finish = (project: Project, reply: string) => stage.send(project, 'Stop', { last_assistant_message: reply });
  const ask = async (project: Project, call: Call): Promise<Verdict | undefined> => {
    await stage.send(project, 'PreToolUse', call);
    const output = await stage.send(project, 'PermissionRequest', { ...call, permission_suggestions: [ACCEPT_EDITS] });
    return output ? JSON.parse(output).hookSpecificOutput?.decision : undefined;
  };
  /** A request that the viewer leaves alone is taken back, to make way for the next. */
  const request = async (project: Project, call: Call, seconds: number) => {
    const verdict = await Promise.race([ask(project, call), pause(seconds)]);
    if (!verdict) await stage.send(project, 'PostToolUse', call);
    if (verdict?.behavior === 'deny') await finish(project, 'I left it as it was.');
  };

  await stage.caption('Four scripted sessions. No Claude Code runs here. q ends the demo.');
  for (const project of PROJECTS) {
    await stage.createRepository(project, SESSIONS[project].branch);
    await stage.send(project, 'SessionStart', { source: 'startup', session_title: SESSIONS[project].name });
    await pause(0.3);
  }
  for (const project of ['api', 'docs', 'web'] as const) await stage.send(project, 'UserPromptSubmit');
  await stage.send('docs', 'PreToolUse', bash('swift build'));
  await pause(2.5);

  await finish('api', REPLY);
  await stage.caption('api is done in a hidden window. It pages, and its reply is here.');
  await pause(5);

  await stage.caption('web and docs ask. When the buttons light up, press y or n.');
  const file_path = stage.writeFile('web', 'auth.ts', AUTH);
  const screens = bash('npm run screens -- --update && git add docs', 'Redraw the pictures');
  await Promise.all([
    request('web', { tool_name: 'Edit', tool_input: { file_path, ...EDIT } }, 14),
    pause(0.3).then(() => request('docs', screens, 22)),
  ]);
  await stage.send('infra', 'UserPromptSubmit');
  await pause(2);

  await stage.caption('infra hides part of its command. beckon shows it all: press n.');
  await request('infra', bash(CONCEALING_COMMAND), 10);
  await pause(1.5);

  await stage.caption('infra has a question. Choose with a digit, and send with y.');
  await stage.send('infra', 'UserPromptSubmit');
  const asked = ask('infra', { tool_name: 'AskUserQuestion', tool_input: { questions: [QUESTION] } });
  const isOpenAfter = (seconds: number) => Promise.race([asked.then(() => false), pause(seconds).then(() => true)]);
  if (await isOpenAfter(12)) {
    await stage.caption('The demo answers for you: 1, then y.');
    await stage.press('1');
    if (await isOpenAfter(2.5)) await stage.press('y');
  }
  const answer = (await Promise.race([asked, pause(5)]))?.updatedInput?.answers?.[QUESTION.question];
  if (answer) await finish('infra', `You chose **${answer}**, so the cache now lives there.`);
  await pause(2);

  await stage.caption('Select a finished session and press Enter: its page withdraws itself.');
  await pause(10);
  await stage.caption('That is all. ? lists the keys, q ends the demo. Next: beckon install');
}
