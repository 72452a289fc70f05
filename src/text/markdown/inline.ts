// A paragraph's Markdown as runs of text, each with a tone. The text is not yet safe to draw.
import type { MarkedToken, Tokens } from 'marked';
import { type Tone, textOf } from '../cells.ts';
import { isPlainlyEmphasis } from './emphasis.ts';
import { type BoundedLexer, childrenOf } from './lexer.ts';

/** A `target` is where a link leads; an `address` is a link that is its own text. */
export type Run = { text: string; tone: Tone; role?: 'code' | 'target' | 'address' };

const ENTITIES = new Map(
  Object.entries({
    amp: '&',
    lt: '<',
    gt: '>',
    quot: '"',
    apos: "'",
    nbsp: ' ',
    ndash: '–',
    mdash: '—',
    hellip: '…',
    lsquo: '‘',
    rsquo: '’',
    ldquo: '“',
    rdquo: '”',
    laquo: '«',
    raquo: '»',
    middot: '·',
    bull: '•',
    larr: '←',
    rarr: '→',
    times: '×',
    plusmn: '±',
    le: '≤',
    ge: '≥',
    ne: '≠',
    deg: '°',
    check: '✓',
    copy: '©',
    reg: '®',
    trade: '™',
    euro: '€',
    pound: '£',
    sect: '§',
  }),
);

export function readRuns(lexer: BoundedLexer, source: string, tone: Tone = 'plain'): Run[] {
  const tokens = lexer.readInline(source);
  return tokens ? runsOfAll(tokens, tone) : [{ text: source, tone }];
}

function runsOfAll(tokens: MarkedToken[], tone: Tone): Run[] {
  return tokens.flatMap((token, index) => {
    if (token.type !== 'strong' && token.type !== 'em') return runsOf(token, tone);
    const marks = token.raw.slice(0, token.type === 'strong' ? 2 : 1);
    const before = tokens[index - 1]?.raw.slice(-1) ?? '';
    const after = tokens[index + 1]?.raw.slice(0, 2) ?? '';
    if (isPlainlyEmphasis(before, marks, token.text, after)) return runsOf(token, tone);
    return [{ text: marks, tone }, ...runsWithin(token, tone), { text: marks, tone }];
  });
}

function runsOf(token: MarkedToken, tone: Tone): Run[] {
  switch (token.type) {
    case 'strong':
      return runsWithin(token, tone === 'heading' ? tone : 'strong');
    case 'em':
      return runsWithin(token, tone === 'plain' ? 'emphasis' : tone);
    case 'del': {
      // There is no tone for struck-out text, and without its tildes it would say the opposite.
      const tildes: Run = { text: token.raw.startsWith('~~') ? '~~' : '~', tone: 'dim' };
      return [tildes, ...runsWithin(token, 'dim'), tildes];
    }
    case 'codespan':
      return [{ text: token.text, tone: 'code', role: 'code' }];
    case 'link':
    case 'image':
      return runsOfLink(token, tone);
    case 'br':
      return [{ text: '\n', tone }];
    case 'escape':
      return [{ text: token.text, tone }];
    case 'html':
      return /^<br ?\/?>$/i.test(token.raw) ? [{ text: '\n', tone }] : [{ text: token.raw, tone: 'dim', role: 'code' }];
    default:
      return [{ text: decodeEntities(token.raw), tone }];
  }
}

const runsWithin = (token: Parameters<typeof childrenOf>[0], tone: Tone) => runsOfAll(childrenOf(token), tone);

function runsOfLink(link: Tokens.Link | Tokens.Image, tone: Tone): Run[] {
  if (link.type === 'link' && link.autolink) return [{ text: link.text, tone, role: 'address' }];
  const label = runsWithin(link, tone);
  // A reference's target is drawn once, where it is defined. Repeating it would let a short text grow without bound.
  const target = link.raw.endsWith(')')
    ? decodeEntities([link.href === textOf(label) ? '' : link.href, link.title ?? ''].join(' ').trim())
    : /\]\[([^[\]]+)\]$/.exec(link.raw)?.[1];
  return target
    ? [...label, { text: `${label.length > 0 ? ' ' : ''}(${target})`, tone: 'dim', role: 'target' }]
    : label;
}

/** An unknown entity stays as it was written. */
function decodeEntities(text: string): string {
  return text.replace(/&(#\d{1,7}|#x[\da-f]{1,6}|[a-z]{2,6});/gi, (written, name: string) => {
    if (!name.startsWith('#')) return ENTITIES.get(name) ?? written;
    const codePoint = Number(`0${name.slice(1)}`);
    return codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : written;
  });
}
