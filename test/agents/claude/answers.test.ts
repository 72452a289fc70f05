import { expect, test } from 'vitest';
import { parsePayload } from '../../../src/agents/claude/payload.ts';

const options = (...labels) => labels.map((label) => ({ label, description: '' }));
const COLOUR = { question: 'Which colour?', header: 'Colour', multiSelect: false, options: options('Red', 'Blue') };
const PLAN = { plan: '# Plan', planFilePath: '/plans/one.md' };

function read(tool_name, tool_input, fields = {}) {
  const payload = { session_id: 's', hook_event_name: 'PermissionRequest', tool_name, tool_input, ...fields };
  const { event, encodeDecision } = parsePayload(Buffer.from(JSON.stringify(payload)), {}, 0);
  return { ...event.happening, send: (decision) => JSON.parse(encodeDecision(decision)).hookSpecificOutput.decision };
}

const ask = (...questions) => read('AskUserQuestion', { questions });

test('a question keeps its header, and each option its description and preview', () => {
  const previews = ['a', 'b'].map((label) => ({ label, description: 'the same', preview: `<${label}>` }));
  expect(ask({ ...COLOUR, options: previews }).request.content.effect.questions).toEqual([
    { text: 'Which colour?', header: 'Colour', isMultiple: false, takesOtherWords: true, options: previews },
  ]);
});

test('the questions go back with an answer each, and in a list, one that could be misread is quoted', () => {
  const questions = [
    { ...COLOUR, options: options('Red', 'Blue, "navy"') },
    { ...COLOUR, question: 'Which toppings?', multiSelect: true, options: options('Ham', 'Egg', 'Salt, pepper') },
    { ...COLOUR, question: '__proto__' },
  ];
  const choices = [
    { options: [1] },
    { options: [0, 2], otherWords: 'a "little" kale' },
    { options: [], otherWords: 'é' },
  ];
  const { updatedInput } = ask(...questions).send({ kind: 'allow', choices });
  expect(updatedInput.questions).toEqual(questions);
  expect(Object.entries(updatedInput.answers)).toEqual([
    ['Which colour?', 'Blue, "navy"'],
    ['Which toppings?', 'Ham, "Salt, pepper", "a \\"little\\" kale"'],
    ['__proto__', 'é'],
  ]);
});

test.each([
  ['no questions', { questions: [] }],
  ['the same question twice', { questions: [COLOUR, COLOUR] }],
  ['the same label twice', { questions: [{ ...COLOUR, options: options('Red', 'Red') }] }],
  ['a blank label', { questions: [{ ...COLOUR, options: options('Red', ' ') }] }],
  ['more options than digits', { questions: [{ ...COLOUR, options: options(...'0123456789') }] }],
  ['a question of another kind', { questions: [{ ...COLOUR, kind: 'number' }] }],
  ['a new field in a question', { questions: [{ ...COLOUR, isSecret: true }] }],
  ['a new field in an option', { questions: [{ ...COLOUR, options: [{ label: 'Red', runs: 'make' }] }] }],
  ['answers already in it', { questions: [COLOUR], answers: { 'Which colour?': 'Red' } }],
])('a form with %s waits in Claude’s own window', (_, input) => {
  const { need, request } = read('AskUserQuestion', input);
  expect([need.kind, request]).toEqual(['question', undefined]);
});

test.each([
  ['no text', { ...PLAN, plan: ' \n' }],
  ['no file', { plan: '# Plan' }],
  ['a new field', { ...PLAN, launchSwarm: true }],
  ['a subagent for its author', PLAN, { agent_id: 'a' }],
])('a plan with %s waits in Claude’s own window', (_, input, fields) => {
  const { need, request } = read('ExitPlanMode', input, fields);
  expect([need.kind, request]).toEqual(['plan', undefined]);
});

test('a plan is approved into one of two modes, whatever Claude suggests', () => {
  const mode = (name) => ({ type: 'setMode', mode: name, destination: 'session' });
  const { send } = read('ExitPlanMode', PLAN, { permission_suggestions: [mode('bypassPermissions'), mode('auto')] });
  expect([send({ kind: 'allow' }), send({ kind: 'allow', takesOffer: true })]).toEqual(
    ['default', 'acceptEdits'].map((name) => ({
      behavior: 'allow',
      updatedInput: {},
      updatedPermissions: [mode(name)],
    })),
  );
});
