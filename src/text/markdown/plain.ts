import type { MarkedToken } from 'marked';
import { textOf } from '../cells.ts';
import { readRuns } from './inline.ts';
import { BoundedLexer, cellsOf, childrenOf, sourceOf } from './lexer.ts';

/** The words on one line, without markup or the targets of links. It is not yet safe to draw. */
export function toPlainText(markdown: string): string {
  const lexer = new BoundedLexer();
  const blocks = lexer.readBlocks(markdown);
  return toOneLine(blocks ? textOfBlocks(lexer, blocks) : markdown);
}

export const toOneLine = (text: string) => text.replace(/[ \t\r\n]+/g, ' ').trim();

const textOfBlocks = (lexer: BoundedLexer, blocks: MarkedToken[]): string =>
  joinPhrases(blocks.map((block) => textOfBlock(lexer, block)));

function textOfBlock(lexer: BoundedLexer, block: MarkedToken): string {
  const read = (source: string) => textOf(readRuns(lexer, source).filter(({ role }) => role !== 'target'));
  switch (block.type) {
    case 'heading':
      return read(block.text).replace(/[\p{L}\p{N}]$/u, '$&:');
    case 'paragraph':
    case 'text':
      return read(sourceOf(block));
    case 'code':
    case 'html':
      return block.text;
    case 'blockquote':
      return textOfBlocks(lexer, childrenOf(block));
    case 'list':
      return joinPhrases(block.items.map((item) => textOfBlocks(lexer, childrenOf(item))));
    case 'table':
      return joinPhrases(cellsOf(block).map((cells) => cells.map(read).filter(Boolean).join(', ')));
    default:
      return '';
  }
}

/** A semicolon stands in for the line break after a phrase that has no punctuation of its own. */
function joinPhrases(phrases: string[]): string {
  const kept = phrases.map((phrase) => phrase.trim()).filter(Boolean);
  return kept
    .map((phrase, index) => (index === kept.length - 1 || /[.,:;!?…。？！：]$/.test(phrase) ? phrase : `${phrase};`))
    .join(' ');
}
