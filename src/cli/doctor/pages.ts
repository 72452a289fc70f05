// Checks the notifier, the summariser and ntfy, by asking the service to try them.
import type { Diagnosis, NotifierReport, Results } from '../../hooks/commands.ts';
import { currentSettings } from '../../settings/load.ts';
import { type Finding, failure, note, ok, runBeckon, unproven } from '../../setup/finding.ts';
import type { Problem } from '../../system/errors.ts';
import { findLocalNetworkCure } from '../../system/local-network.ts';
import { NOT_FOUND } from '../../system/run.ts';
import { commandLine } from '../../system/self.ts';
import { askOrFail } from '../ask.ts';
import { say } from '../output.ts';

/** The service waits two minutes for a permission dialog. */
const TEST_PAGE_PATIENCE_MS = 180_000;
const NTFY_CURE = 'Check ntfy.url and ntfy.token. It needs ntfy 2.16 or later.';

export async function checkPages(postsPage: boolean): Promise<Finding[]> {
  const isWanted = currentSettings().pages.backend !== 'none';
  // The test page comes first, because allowing it changes what the other checks find.
  const testPage = postsPage && isWanted ? await postTestPage() : undefined;
  const { notifier, summariser, ntfy } = await askOrFail({ name: 'diagnose' });
  const findings = [];
  if (testPage) findings.push(...describeFailures(testPage), ...describeTestPage(testPage));
  else if (isWanted) findings.push(...describeFailures(notifier), ...describeNotifier(notifier));
  else findings.push(ok('notifier', 'none, as the settings ask'));
  findings.push(describeSummariser(summariser));
  if (ntfy?.failure) findings.push(failure('ntfy', ntfy.failure, findLocalNetworkCure(ntfy.failure) ?? NTFY_CURE));
  else if (ntfy) findings.push(ok('ntfy', 'the server answers'));
  return findings;
}

function postTestPage() {
  const hint = process.platform === 'darwin' ? ' If macOS asks to allow notifications, click Allow.' : '';
  say(`Posting a test page.${hint}`);
  return askOrFail({ name: 'test-page' }, TEST_PAGE_PATIENCE_MS);
}

function describeTestPage({ taker, title, wasRemoved }: Results['test-page']): Finding[] {
  if (!taker) return [];
  const { backend, proof, withdraws, shortcoming } = taker;
  if (!wasRemoved)
    return [failure('test page', `${backend} took it, but failed to withdraw it`, mendOrChange(backend))];
  const expected = `You should have seen a page titled "${title}"${withdraws ? ' come and go' : ', which stays'}`;
  if (proof !== 'none') return [ok('test page', `${backend} posted and withdrew it. ${expected}.`)];
  const cause = `handed to ${backend}, which cannot tell whether it showed. ${expected}.`;
  if (shortcoming) return [unproven('test page', cause), noteShortcoming(backend, shortcoming)];
  return [unproven('test page', cause, `If you did not, ${describeAllowing(backend)}`)];
}

function describeNotifier({ taker }: NotifierReport): Finding[] {
  if (!taker) return [];
  const { backend, proof, shortcoming } = taker;
  if (shortcoming) return [noteShortcoming(backend, shortcoming)];
  if (proof === 'check') return [ok('notifier', `${backend} answers`)];
  return [unproven('notifier', `${backend} is there, but no page was tried`, runBeckon('doctor --page'))];
}

/** A backend that is merely absent matters only if it was chosen, or if no other takes the page. */
function describeFailures({ taker, failures }: NotifierReport): Finding[] {
  const chosen = currentSettings().pages.backend;
  const broken = failures.filter(
    ({ backend, cause, cure }) =>
      cure || backend === chosen || (backend === 'terminal-notifier' && !cause.endsWith(NOT_FOUND)),
  );
  if (taker || broken.length > 0)
    return broken.map(({ backend, cause, cure }) =>
      failure('notifier', `${backend}: ${cause}`, cure ?? mendOrChange(backend)),
    );
  const cure =
    process.platform === 'darwin'
      ? 'Run: brew install terminal-notifier'
      : `Start a notification daemon and run \`${commandLine('restart')}\` from the desktop, or set pages.backend.`;
  return [failure('notifier', failures.map(({ backend, cause }) => `${backend}: ${cause}`).join('; '), cure)];
}

const noteShortcoming = (backend: string, { cause, cure }: Problem) => note('notifier', `${backend}: ${cause}`, cure);

const mendOrChange = (backend: string) => `Mend that, or set pages.backend to another than "${backend}".`;

function describeAllowing(backend: string): string {
  const app = backend === 'pager' ? 'Pager' : 'your terminal';
  const where =
    process.platform === 'darwin' ? 'System Settings > Notifications' : "your desktop's notification settings";
  return `allow ${app} under ${where}, and turn off Do Not Disturb.`;
}

function describeSummariser(summariser: Diagnosis['summariser']): Finding {
  if (!summariser) return ok('summariser', 'none, so long replies are clipped');
  const { program, failure: text, cure = 'Mend summary.command, or set summary.fm to false.' } = summariser;
  return text ? failure('summariser', `${program}: ${text}`, cure) : ok('summariser', `${program} answers`);
}
