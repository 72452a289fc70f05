// Compares what became of the disk in one case with what its glance drew.
import assert from 'node:assert/strict';
import { applyGlance, warnsOfRefusal } from './apply-glance.mjs';
import { describeFolders } from './folders.mjs';
import { readGlance } from './read-glance.mjs';

/** Throws if they differ. Otherwise it names the outcome, where `allowed` means that there was no warning. */
export function judge({ isOrdinary, save }, { answer, screen, hasFailed, before, after }) {
  const files = answer === 'allow' ? readGlance(screen) : [];
  const [old, drawn, now] = [before, applyGlance(before, files), after].map(describeFolders);
  const outcome = nameOutcome(answer, hasFailed, files);
  if (outcome !== 'refused') assert.deepEqual(now, drawn, 'The disk is as the glance drew it');
  else if (warnsOfRefusal(files)) {
    for (const path of Object.keys({ ...old, ...drawn, ...now }))
      assert([old[path], drawn[path]].includes(now[path]), `${path} is as it was, or as the glance drew it`);
  } else {
    // An agent may notice for itself that the file was saved.
    assert(save, 'The agent carries out what was allowed');
    assert.deepEqual(now, old, 'Nothing has changed');
  }
  if (isOrdinary) assert.equal(outcome, 'allowed', 'An everyday change has an Allow and no warning');
  return outcome;
}

function nameOutcome(answer, hasFailed, files) {
  if (!answer) return 'not asked';
  if (answer === 'deny') return 'no Allow';
  if (hasFailed) return 'refused';
  return files.some(({ warnings }) => warnings.length > 0) ? 'warned' : 'allowed';
}
