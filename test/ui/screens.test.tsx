// The view and its components, with a host that stands for the service.
import { homedir } from 'node:os';
import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { render } from 'ink-testing-library';
import stringWidth from 'string-width';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Dashboard } from '../../src/ui/components/dashboard.tsx';
import { Painter } from '../../src/ui/components/text-line.tsx';
import { describeRequest } from '../../src/ui/glance/document.ts';
import { Reader } from '../../src/ui/glance/reader.ts';
import { NOTHING_UNREAD, parseInput } from '../../src/ui/input.ts';
import { DEFAULT_KEYBOARD } from '../../src/ui/keyboard.ts';
import { paint } from '../../src/ui/theme.ts';
import { View } from '../../src/ui/view.ts';
import { bash } from '../support/fake-session.mjs';
import { Model } from '../support/model.mjs';
import { sleep } from '../support/wait.mjs';

function open(model, { columns = 80, rows = 12, isFocused = true } = {}) {
  let picture = null;
  const presence = () => ({ isVisible: true, isFocused });
  const host = { store: model.store, keyboard: () => DEFAULT_KEYBOARD, presence, emptyAdvice: ['Nothing yet.'] };
  const draw = async (next) => {
    picture = next;
  };
  const view = new View(host, { draw, onError: expect.unreachable }, { columns, rows });
  onTestFinished(() => view.end());
  /** Lines as they are before Ink would cut them to fit. */
  const painted = [];
  const painter = (line) => {
    painted.push(stripVTControlCharacters(paint(line, true)));
    return paint(line, true);
  };
  const screen = async (bytes) => {
    if (bytes) view.hear(parseInput(NOTHING_UNREAD, bytes).inputs);
    await sleep(40);
    const { lastFrame, unmount } = render(
      <Painter value={painter}>
        <Dashboard picture={picture} />
      </Painter>,
    );
    const frame = stripVTControlCharacters(lastFrame());
    unmount();
    return frame.replace(/ +$/gm, '');
  };
  return { screen, painted };
}

function busyDay() {
  const model = new Model({ clock: Date.now });
  model.hook('SessionStart', { n: 0, cwd: '/code/scratch' });
  model.hook('Stop', { n: 1, cwd: '/code/文档', session_title: '整理文档' });
  model.hook('PreToolUse', { n: 2, cwd: '/code/web🚀', ...bash('swift build') });
  model.hook('PermissionRequest', { n: 3, cwd: '/code/api', ...bash('npm run screens') });
  return model;
}

function glanceAt(fields, size) {
  const model = new Model({ clock: Date.now });
  model.hook('PermissionRequest', { cwd: `${homedir()}/code/api`, ...fields });
  return open(model, size).screen;
}

const stable = (screen) => screen.replace(/\b\d s/g, '0 s');

describe('the list', () => {
  test('U2: at 80 columns has aligned columns', async () => {
    expect(stable(await open(busyDay(), { rows: 8, isFocused: false }).screen())).toMatchInlineSnapshot(`
      " beckon  1 waiting · 1 working · 1 done · 1 ready

       ▸ ● api      Wants to run: npm run screens                      work:3  0 s
         ● web🚀    Running swift build · 0 s                          work:2
         ● 文档     Done just now                            整理文档  work:1  new
         ○ scratch  Ready                                              work:0

       r review   ⏎ back   / filter   p preview   ? help   q close"
    `);
  });

  test('at 24 columns takes two lines for a row', async () => {
    expect(stable(await open(busyDay(), { columns: 24, isFocused: false }).screen())).toMatchInlineSnapshot(`
      " beckon  1 waiting

       ▸ ● api  work:3    0 s
           run: npm run scree…
         ● web🚀  work:2
           swift build · 0 s
         ● 文档  work:1   new
           Done just now
         ○ scratch  work:0
           Ready

       r review   ? help"
    `);
  });

  test('keeps its selection on a session that moves', async () => {
    const model = busyDay();
    const { screen } = open(model, { isFocused: false });
    expect(await screen('G')).toMatch(/▸ ○ scratch/);
    model.hook('StopFailure', { n: 0 });
    expect(await screen()).toMatch(/api.*\n ▸ ● scratch/);
  });

  test('filters by project, name or state', async () => {
    const { screen } = open(busyDay(), { isFocused: false });
    await screen('/');
    const projectsFor = async (text) => (await screen(`\x15${text}`)).match(/(?<=[●○] )\S+/g);
    expect([await projectsFor('SCR'), await projectsFor('整理'), await projectsFor('waiting')]).toEqual([
      ['scratch'],
      ['文档'],
      ['api'],
    ]);
    expect(await screen('zzz')).toContain('No session matches.');
  });

  test('says why it is empty', async () => {
    expect(await open(new Model()).screen()).toContain('Nothing yet.');
  });
});

describe('the glance', () => {
  test('shows a command with its folder, notes and markers', async () => {
    const screen = glanceAt(
      { ...bash('a\tb\x1b[8m\n y Allow\r', { run_in_background: true }), agent_id: 'a' },
      { columns: 60, rows: 9 },
    );
    expect(await screen()).toMatchInlineSnapshot(`
      " ● api · Bash · Subagent                             1 of 1

       in ~/code/api
       ! Runs in the background
       │ a→ b<ESC>[8m
       │  y Allow<CR>


        y Allow   n Deny   ⇥ list   ⏎ back   m reason   ? help"
    `);
  });

  test('shows an edit as a diff', async () => {
    const tool_input = { file_path: '/code/auth.ts', old_string: 'a\nb\n', new_string: 'a\nc\n', replace_all: true };
    expect(await glanceAt({ tool_name: 'Edit', tool_input })()).toContain(
      '/code/auth.ts\n ! Replaces every match\n │ a\n - b\n + c\n',
    );
  });

  test('shows a file to be written, and any other tool as JSON', async () => {
    expect(await glanceAt({ tool_name: 'Write', tool_input: { file_path: '/a', content: 'one\ntwo' } })()).toContain(
      '/a\n │ one\n │ two',
    );
    expect(await glanceAt({ tool_name: 'mcp__x__y', tool_input: { a: 1 } })()).toContain(
      'mcp__x__y\n │ {\n │   "a": 1\n │ }',
    );
  });

  test('A7: counts the lines that remain', async () => {
    const screen = glanceAt(bash(`ls${'\n'.repeat(81)}rm -rf ~`));
    expect(await screen()).toContain('↓ 76 more lines');
    expect(await screen('G')).toContain('rm -rf ~');
  });

  test('has shown every character by the time that it counts as read', () => {
    const command = fc.string({ unit: fc.constantFrom(...'ab \n文'), size: 'large', minLength: 1 });
    const move = fc.record({
      by: fc.constantFrom(1, -1, 5, -5, 40, Infinity, -Infinity),
      width: fc.constantFrom(20, 33),
    });
    const property = fc.property(command, fc.array(move, { size: 'medium' }), (text, moves) => {
      const document = describeRequest({ kind: 'command', command: text, cwd: '/', notes: [] });
      const reader = new Reader(document);
      const seen = new Uint8Array(document.length);
      for (const { by, width } of moves) {
        reader.scroll(by);
        const page = reader.turnPage(width, 5);
        reader.markDrawn(page);
        seen.fill(1, page.start, page.end);
        expect(page.remaining === 0).toBe(page.end >= document.length);
      }
      if (reader.hasDrawnAll) expect(seen).not.toContain(0);
    });
    fc.assert(property, { numRuns: 100 });
  });
});

test.each([24, 25, 40, 59, 60, 61, 80, 200])(
  'U1: at %i columns, no screen is wider or taller than its pane',
  async (columns) => {
    for (const rows of [3, 7, 30]) {
      const model = busyDay();
      model.hook('PermissionRequest', {
        n: 2,
        ...bash('文\u202e'.repeat(200)),
        agent_id: 'a',
        session_title: '名'.repeat(90),
      });
      const { screen, painted } = open(model, { columns, rows });
      for (const bytes of ['', 'y', '\t', '?']) expect((await screen(bytes)).split('\n')).toHaveLength(rows);
      expect(painted.filter((line) => stringWidth(line) > columns)).toEqual([]);
    }
  },
);
