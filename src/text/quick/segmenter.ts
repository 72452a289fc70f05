import { SIMPLE, WIDE } from './simple.ts';

/** Ink segments rows with their colours. */
const UNJOINED = new RegExp(`^[${SIMPLE}${WIDE}\\x1b\\n]*$`);

class QuickSegmenter extends Intl.Segmenter {
  readonly #isByGrapheme = this.resolvedOptions().granularity === 'grapheme';

  override segment(input: string): Intl.Segments {
    if (!this.#isByGrapheme || !UNJOINED.test(input)) return super.segment(input);
    const segments = input.split('').map((segment, index) => ({ segment, index, input }));
    return { containing: (index = 0) => segments[index], [Symbol.iterator]: () => segments.values() };
  }
}

export { QuickSegmenter as 'Intl.Segmenter' };
