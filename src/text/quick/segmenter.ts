import { SIMPLE, WIDE } from './simple.ts';

/** Text in which each code unit is a grapheme. Escape is allowed, since Ink's rows include their colour codes. */
const UNJOINED = new RegExp(`^[${SIMPLE}${WIDE}\\x1b\\n]*$`);

class QuickSegmenter extends Intl.Segmenter {
  readonly #isByGrapheme = this.resolvedOptions().granularity === 'grapheme';

  override segment(input: string): Intl.Segments {
    if (!this.#isByGrapheme || !UNJOINED.test(input)) return super.segment(input);
    const segments = input.split('').map((segment, index) => ({ segment, index, input }));
    return { containing: (index = 0) => segments[index], [Symbol.iterator]: () => segments.values() };
  }
}

// By this name, esbuild's `inject` puts it in place of the global.
export { QuickSegmenter as 'Intl.Segmenter' };
