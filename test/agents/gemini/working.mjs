// Import test/support/rig-mocks.mjs before this.
import { agent } from '../../../src/agents/gemini/gemini.ts';
import { Rig } from '../../support/replay.mjs';
import { TITLES } from './fake-gemini.mjs';

/** A session in pane 1, in mid-turn. `show` sets its title, and its screen if one is given, and lets time pass. */
export async function startWorking({ settings, args, variables } = {}) {
  const rig = new Rig(1.8e12, settings);
  let screen = '';
  rig.start(agent, agent.watch);
  rig.run = (argv) => (argv.includes('capture-pane') ? screen : args);
  const own = variables ?? { ...rig.pane(1, TITLES.working), AGENT: 'gemini', PARENT_PID: '7' };
  const send = (event, fields) => {
    rig.hook({ session_id: 'one', cwd: '/code/api', hook_event_name: event, ...fields }, own);
    return rig.wait(1);
  };
  const show = (title, ms, text = screen) => {
    screen = text;
    rig.pane(1, title);
    return rig.wait(ms);
  };
  await send('BeforeAgent');
  return { rig, model: rig.model, send, show };
}
