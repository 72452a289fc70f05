// Shortens a name so that a chosen part of it stays in sight.
import { textOf, widthOf } from './cells.ts';
import { atomsOf, isPlain, simplify } from './safe/markers.ts';

/** A piece of safe text that is never cut. */
export type Glyph = { text: string; width: number };

/** This many cells at the start of a name are always kept. */
export const HEAD = 3;
const LONGEST_NAME = 300;
const ELLIPSIS = '…';
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const LONGEST_WORD = 12;

// Text outside ASCII takes tens of microseconds a character to measure, and the same names come in every frame.
const measured = new Map<string, Glyph[]>();
const MOST_MEASURED = 1000;

/** Hidden characters become their names, emoji are simplified, and runs of spaces become one. */
export function toGlyphs(source: string): Glyph[] {
  const text = source.slice(0, LONGEST_NAME).replace(/\s+/g, ' ').trim();
  if (isPlain(text)) return plainGlyphs(text);
  let glyphs = measured.get(text);
  if (!glyphs) {
    const copy = structuredClone(text);
    glyphs = [...atomsOf(simplify(copy.normalize()))].flatMap((atom) =>
      isPlain(atom.text) ? plainGlyphs(atom.text) : atom,
    );
    if (measured.size >= MOST_MEASURED) measured.clear();
    measured.set(copy, glyphs);
  }
  return glyphs;
}

export function takeGlyphs(glyphs: Glyph[], width: number): Glyph[] {
  let used = 0;
  const count = glyphs.findIndex((glyph) => {
    used += glyph.width;
    return used > width;
  });
  return count < 0 ? glyphs : glyphs.slice(0, count);
}

/** Cuts the end to fit `width` cells. It cuts the middle too, if the glyph at `focus` would otherwise be lost. */
export function shorten(glyphs: Glyph[], width: number, focus = 0): string {
  if (widthOf(glyphs) <= width) return textOf(glyphs);
  if (width < 1) return '';
  const start = takeGlyphs(glyphs, width - 1);
  // Two more glyphs must fit after the focus, since one letter of a word says little.
  if (focus === 0 || focus + 2 < start.length || width < HEAD + 3) return textOf(start) + ELLIPSIS;

  const roomForTail = width - HEAD - 1;
  let from = Math.min(focus, glyphs.length - 1);
  const farthest = Math.max(1, from - Math.min(LONGEST_WORD, Math.floor(roomForTail / 3)));
  while (from > farthest && WORD_CHARACTER.test(glyphs[from - 1]?.text ?? '')) from--;
  const rest = glyphs.slice(from);
  const room = widthOf(rest) <= roomForTail ? roomForTail : Math.max(Math.min(roomForTail, 6), Math.ceil(width * 0.6));
  const tailWidth = Math.min(room, roomForTail, widthOf(rest));
  const head = takeGlyphs(glyphs.slice(0, from), width - 1 - tailWidth);
  return head.length === from ? textOf(start) + ELLIPSIS : textOf(head) + ELLIPSIS + shorten(rest, tailWidth);
}

const plainGlyphs = (text: string) => text.split('').map((character): Glyph => ({ text: character, width: 1 }));
