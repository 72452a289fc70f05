// What the glance says around a request.
import type { SessionView } from '../../state/views/snapshot.ts';
import { plural } from '../../text/duration.ts';
import { type Glance, takesReason } from '../guard/buttons.ts';
import { editsLine } from '../guard/review.ts';
import { verbsOf } from '../guard/verbs.ts';
import type { Hint } from '../control/binding.ts';

/** A step's own warning stays for as long as the step does, whatever passing notice there is. */
export function warnOf({ request, step, unreadLines }: Glance, notice: string | undefined): string | undefined {
  const others = request.deniesOthers && `This also denies ${plural(request.deniesOthers, 'other request')}.`;
  if (unreadLines > 0) return `${plural(unreadLines, 'line')} unread. Press y again to allow anyway.`;
  if (others && step === 'deny-all') return `${others} Press n again.`;
  if (others && step === 'reason') return others;
  return notice ?? request.showOnly;
}

export function labelLine({ body }: Glance, width: number): string {
  const name = width < 40 ? (verbsOf(body).line.split(' ')[0] ?? '') : verbsOf(body).line;
  return `${name.charAt(0).toUpperCase()}${name.slice(1)}: `;
}

export function listHints(
  glance: Glance,
  session: SessionView | undefined,
  hasOthers: boolean,
  hasMore: boolean,
): Hint[] {
  const { step, body, request, takesOtherWords } = glance;
  const more = hasMore && !editsLine(step) && ({ action: 'pageDown' } as const);
  const questions = body.effect.kind === 'questions' ? body.effect.questions : [];
  const answers: (Hint | false | undefined)[] = [
    questions.length > 0 && { action: 'row' },
    takesOtherWords && { action: 'other' },
    questions.length > 1 && { action: 'down' },
    takesReason(body) && { action: 'reason', label: verbsOf(body).line },
    body.offer &&
      !body.noAllow && { action: 'always', label: body.offer.kind === 'edits' ? 'accept edits' : undefined },
  ];
  const hints: typeof answers =
    step === 'request'
      ? [
          more,
          ...(request.showOnly ? [] : answers),
          session?.can.goBack && { action: 'back' },
          hasOthers && { action: 'next' },
          { action: 'switch' },
          { action: 'help' },
        ]
      : [more, step === 'other-words' && { action: 'back', label: 'keep' }, { action: 'leave' }];
  return hints.flatMap((hint) => hint || []);
}
