// A request as the blocks of text that the glance shows, unabridged.
import { diffLines } from 'diff';
import type { Content, Rule } from '../../state/model.ts';
import { abbreviateHome } from '../../system/paths.ts';

/** A `field` or `note` is one line however it is written: a line break in it is shown as a marker. */
export type BlockKind = 'field' | 'note' | 'code' | 'added' | 'removed';

/** Blocks share one run of offsets, with a gap of one after each, so that a place in the document is one number. */
export type Block = { kind: BlockKind; text: string; start: number };

export type Document = { blocks: Block[]; length: number };

type Part = [BlockKind, string];

/** Past these, an edit is shown as all of the old text and then all of the new. */
const DIFF_CHARACTERS = 500_000;
const DIFF_EDITS = 300;

const SAVED_IN: Record<Rule['savedIn'], string> = {
  session: 'Kept until this session ends',
  local: "Saved in the project's .claude/settings.local.json",
  project: "Saved in the project's .claude/settings.json, which others may share",
  user: 'Saved in your own Claude Code settings, for every project',
};

export function describeRequest(content: Content): Document {
  const notes = content.notes.map((note): Part => ['note', note]);
  switch (content.kind) {
    case 'command':
      return toDocument([['field', `in ${abbreviateHome(content.cwd)}`], ...notes, ['code', content.command]]);
    case 'write':
      return toDocument([['field', abbreviateHome(content.path)], ...notes, ['code', content.text]]);
    case 'edit':
      return toDocument([['field', abbreviateHome(content.path)], ...notes, ...diff(content.before, content.after)]);
    case 'other':
      return toDocument([
        ['field', content.tool],
        ['code', content.json],
      ]);
  }
}

export function describeRules(rules: Rule[]): Document {
  const describe = ({ tool, pattern, savedIn }: Rule): Part[] => [
    ['field', SAVED_IN[savedIn]],
    ['code', pattern === undefined ? tool : `${tool}(${pattern})`],
  ];
  return toDocument([['note', 'Allow from now on?'], ...rules.flatMap(describe)]);
}

function diff(before: string, after: string): Part[] {
  const changes =
    before.length + after.length <= DIFF_CHARACTERS
      ? diffLines(before, after, { maxEditLength: DIFF_EDITS })
      : undefined;
  if (!changes)
    return [
      ['removed', before],
      ['added', after],
    ];
  // A final line break is drawn, as an empty line, only where the edit adds or removes one.
  const changesEnding = before !== '' && after !== '' && before.endsWith('\n') !== after.endsWith('\n');
  const lastOf = {
    added: changes.findLast((change) => !change.removed),
    removed: changes.findLast((change) => !change.added),
  };
  return changes.map((change) => {
    const kind = (change.added && 'added') || (change.removed && 'removed') || 'code';
    const keepsEnding = changesEnding && kind !== 'code' && change === lastOf[kind];
    return [kind, keepsEnding ? change.value : change.value.replace(/\n$/, '')];
  });
}

function toDocument(parts: Part[]): Document {
  let length = 0;
  const blocks = parts.map(([kind, text]) => {
    const start = length;
    length += text.length + 1;
    return { kind, text, start };
  });
  return { blocks, length };
}
