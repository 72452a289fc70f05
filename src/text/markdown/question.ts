import type { MarkedToken } from 'marked';
import { textOf } from '../cells.ts';
import { readRuns } from './inline.ts';
import { BoundedLexer, childrenOf, LONGEST_MARKDOWN, sourceOf } from './lexer.ts';
import { toOneLine } from './plain.ts';

/** A question and its options lie within this many characters of the end. */
const TAIL = 2000;
const MOST_OPTIONS = 8;
const OPTION_LINE = /^\W{0,3}(?:option )?(?:[a-h]|\d)\**[.):]/i;
const QUESTION_MARK = /[?？؟]/;
// After the mark may come closing quotes, emoji, or a short aside such as `(y/n)`.
const CLOSING_MARK =
  /[?？؟](?:[\s!！"'”’»」』)）*_\p{Extended_Pictographic}]|\uFE0F){0,12}(?:[([][^()[\]]{1,60}[)\]]\.?)?$/u;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc))[.!]["'”’)]?\s+|[。！]|\n(?=\P{Ll})/gu;
const ENGLISH_QUESTION =
  /^(?:are|can|could|did|do|does|how|is|may|shall|should|want|what|where|which|why|will|would)\b/i;

export const endsInQuestion = (reply: string) => findClosingQuestion(reply) !== undefined;

/** The question's sentence, on one line and without Markdown. It is not yet safe to draw. */
export function findClosingQuestion(reply: string): string | undefined {
  const text = reply.trimEnd().slice(-LONGEST_MARKDOWN);
  if (!QUESTION_MARK.test(text.slice(-TAIL))) return undefined;
  // Only the whole text shows whether its end is in a code block. If it is too involved to parse, try just the end.
  for (const source of [text, text.slice(-TAIL), text.slice(text.lastIndexOf('\n') + 1)]) {
    const lexer = new BoundedLexer();
    const blocks = lexer.readBlocks(source);
    if (blocks) return findInBlocks(lexer, blocks);
  }
  return undefined;
}

function findInBlocks(lexer: BoundedLexer, blocks: MarkedToken[]): string | undefined {
  const [last, previous] = blocks.filter(({ type }) => !['space', 'hr', 'def'].includes(type)).reverse();
  switch (last?.type) {
    case 'heading':
    case 'paragraph':
    case 'text':
      return findInParagraph(lexer, sourceOf(last));
    case 'blockquote':
      return findInBlocks(lexer, childrenOf(last));
    case 'list': {
      const isOptions = previous?.type === 'paragraph' && last.items.length <= MOST_OPTIONS && last.raw.length < TAIL;
      const question = isOptions ? findInParagraph(lexer, previous.text) : undefined;
      return question ?? findInBlocks(lexer, childrenOf(last.items.at(-1) ?? {}));
    }
    default:
      return undefined;
  }
}

function findInParagraph(lexer: BoundedLexer, source: string): string | undefined {
  const lines = source.trimEnd().slice(-TAIL).split('\n');
  const beforeOptions = lines.slice(0, lines.findLastIndex((line) => !OPTION_LINE.test(line)) + 1);
  const hasOptions = beforeOptions.length < lines.length && lines.length - beforeOptions.length <= MOST_OPTIONS;
  return (hasOptions && findAtEnd(lexer, beforeOptions.join('\n'))) || findAtEnd(lexer, lines.join('\n'));
}

function findAtEnd(lexer: BoundedLexer, source: string): string | undefined {
  const runs = readRuns(lexer, source).filter(({ role }) => role !== 'target');
  // Code and addresses become x's, which hides their punctuation and keeps every offset.
  const prose = runs.map(({ text, role }) => (role ? 'x'.repeat(text.length) : text)).join('');
  const mark = CLOSING_MARK.exec(prose)?.index;
  if (!mark) return undefined;
  const boundary = [...prose.slice(0, mark).matchAll(SENTENCE_END)].at(-1);
  const text = textOf(runs);
  const question = toOneLine(text.slice(boundary ? boundary.index + boundary[0].length : 0));
  // A mark that touches a URL may belong to it.
  const touchesUrl = /:\/\/\S*$/.test(text.slice(0, mark)) && /:\/\/[^\s>)`]*\?$/.test(source);
  return touchesUrl && !ENGLISH_QUESTION.test(question) ? undefined : question;
}
