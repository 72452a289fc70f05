// Finding graphemes and their widths is slow, and Ink does it for every row of every frame. So the build gives all of
// the bundle the two short cuts in this folder. They give the same results as what they replace.

/** The inside of a character class. Each is one cell wide and joins no neighbour: alphabets, punctuation, arrows, boxes. */
export const SIMPLE =
  ' -~\\u00A0-\\u00AC\\u00AE-\\u02FF\\u0370-\\u0482\\u2010-\\u2027\\u2190-\\u22FF\\u2387\\u23CE\\u2500-\\u25FC\\u2610\\u2713\\u2717';

/** Each of these is two cells wide and joins no neighbour: Chinese, Japanese and Korean, with their punctuation. */
export const WIDE = '\\u3001-\\u3029\\u3041-\\u3096\\u309B-\\u30FF\\u4E00-\\u9FEF\\uAC00-\\uD7A3\\uFF01-\\uFF60';
