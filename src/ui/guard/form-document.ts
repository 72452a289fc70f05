// Questions and plans as blocks.
import type { Choice, Question } from '../../state/source.ts';
import { toAsciiSymbols } from '../../text/ascii.ts';
import { plural } from '../../text/duration.ts';
import { markdownLines } from '../../text/markdown/render.ts';
import { nameOutsideAscii } from '../../text/markers.ts';
import { type Document, joinPieces, type Part, type Piece, toDocument } from './blocks.ts';

/** A longer plan is shown as it was written, since rendering lays out all of it at once. */
const LONGEST_RENDERED = 64 * 1024;
/** The gutter, and room for the symbols that the glance counts as two cells. */
const PLAN_MARGIN = 6;

/** Choices change only the gutters, so no offset moves and what has been read stays read. */
export function describeQuestions(questions: Question[], extras: Part[], choices: Choice[], current: number): Document {
  const sections = questions.map(({ text, header, isMultiple, takesOtherWords, options }, index): Part[] => {
    const choice = choices[index];
    const kindOf = (isChosen: boolean | undefined) => (isChosen ? 'chosen-option' : 'option');
    const rows = options.flatMap(({ label, description, preview }, at): Part[] => {
      const isChosen = choice?.options.includes(at);
      const more = description && description !== label ? `  ${description}` : '';
      const option = joinPieces(
        kindOf(isChosen),
        [`${at + 1} `, 'strong'],
        [label, isChosen ? 'done' : 'plain'],
        [more, 'dim'],
      );
      return preview ? [option, { kind: 'preview', text: preview }] : [option];
    });
    const other = joinPieces(kindOf(choice?.otherWords !== undefined), ['o ', 'strong'], ['other words', 'dim']);
    const [first = '', ...rest] = text.split('\n');
    return [
      { kind: 'space', text: '' },
      joinPieces(
        index === current ? 'current-question' : 'question',
        [header ? `${header}: ` : '', 'dim'],
        [first, 'strong'],
        [isMultiple ? '  (any number)' : '', 'dim'],
      ),
      ...(rest.length > 0 ? [{ kind: 'code', text: rest.join('\n') } as const] : []),
      ...rows,
      ...(takesOtherWords ? [other] : []),
    ];
  });
  const title = questions.length === 1 ? 'A question' : plural(questions.length, 'question');
  return toDocument([joinPieces('title', [title, 'plain']), ...extras], sections);
}

export function describePlan(text: string, extras: Part[], width: number, isUtf8: boolean): Document {
  const head = [joinPieces('title', ['A plan to approve', 'plain']), ...extras];
  if (text.length > LONGEST_RENDERED) return toDocument([...head, { kind: 'code', text }]);
  const lines = [...markdownLines(isUtf8 ? text : nameOutsideAscii(text), width - PLAN_MARGIN)].map((line) =>
    joinPieces('prose', ...line.map((part): Piece => [isUtf8 ? part.text : toAsciiSymbols(part.text), part.tone])),
  );
  return toDocument(head.concat(lines));
}
