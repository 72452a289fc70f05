// Requests of every kind, made of words that each occur once, so that a screen shows which were drawn.
import fc from 'fast-check';
import { diffTexts } from '../../../src/text/diff.ts';
import { bodyOf, commandBody, fileEffect } from '../../support/fake-environment.mjs';

/** What stands inside a word, and how it must be drawn. */
const FILLINGS = [[''], [''], ['xyz'], ['é'], ['日本'], ['㉈'], ['✌'], ['\x1b', '<ESC>'], ['\u202e', '<U+202E>']];
const KINDS = ['command', 'fields', 'file', 'diff', 'files', 'plan', 'questions'];

export const requestShape = fc.record({
  kind: fc.constantFrom(...KINDS),
  lines: fc.array(fc.array(fc.constantFrom(...FILLINGS), { maxLength: 12 }), {
    minLength: 1,
    maxLength: 24,
    size: 'max',
  }),
});

/** `words` must all be drawn, or for the short cut only `essentials`. */
export function makeRequest(id, { kind, lines }) {
  const words = [];
  const word = ([inside, drawn = inside] = ['']) => {
    const tag = `${id}${words.length.toString(36)}`;
    words.push(`${tag}${drawn}Q${tag}`);
    return `${tag}${inside}Q${tag}`;
  };
  const path = word();
  const note = word();
  const first = word();
  const rows = [first, ...lines.map((fillings) => fillings.map(word).join(' '))];
  const text = rows.join('\n');
  const file = (content, name = path) => fileEffect(name, content, { added: rows.length });
  const notes = [note];
  const bodies = {
    command: () => commandBody(text, { folder: path, notes, description: word() }),
    fields: () => bodyOf({ kind: 'fields' }, { notes, fields: [{ name: path, text, isString: true }] }),
    file: () => bodyOf(file(text), { notes }),
    diff: () => bodyOf(file(diffTexts('a\nb\nc\n', `a\nb\nc\n${text}\n`).lines), { notes }),
    files: () => bodyOf({ kind: 'files', files: [file(text, 'first'), file(word())] }, { notes }),
    plan: () => bodyOf({ kind: 'plan', text: `# ${path}\n${rows.map((row) => `- ${row}`).join('\n')}` }, { notes }),
    questions() {
      const options = [{ label: word(), description: word(), preview: text }, { label: word() }];
      const questions = [path, word()].map((asked, index) => ({ text: asked, options: options.slice(index) }));
      return bodyOf({ kind: 'questions', questions }, { notes });
    },
  };
  const body = bodies[kind]();
  return { id, body, words, essentials: body.effect.kind.startsWith('file') ? words.slice(0, 2) : undefined };
}
