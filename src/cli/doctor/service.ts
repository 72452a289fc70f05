// The settings, the service, and what only the service can try.
import type { Diagnosis } from '../../hooks/commands.ts';
import { loadSettings } from '../../settings/load.ts';
import { messageOf } from '../../system/errors.ts';
import { abbreviateHome, settingsPath } from '../../system/paths.ts';
import { ensureRuntimeFolder } from '../../system/runtime-folder.ts';
import { BUILD_ID } from '../../system/self.ts';
import { ask, askOrFail, describeSilence } from '../ask.ts';
import { type Finding, failure, note, ok } from './finding.ts';

const NOTIFIER_CURE =
  process.platform === 'darwin'
    ? 'Run: brew install terminal-notifier, and allow it under System Settings > Notifications'
    : 'Start a notification daemon and run `beckon restart` from the desktop, or set pages.backend.';

export function checkSettings(): Finding {
  const { problem } = loadSettings(settingsPath());
  if (problem) return failure('settings', problem, 'Mend the file. Until then the last good settings stay in force.');
  return ok('settings', abbreviateHome(settingsPath()));
}

export async function checkService(): Promise<Finding> {
  const fail = (message: string) => {
    const [text = '', ...cure] = message.split(/\. (?=Run: |Set )/);
    return failure('service', text, cure.join('. '));
  };
  try {
    ensureRuntimeFolder();
  } catch (error) {
    return fail(messageOf(error));
  }
  const result = await ask({ name: 'ping' });
  if (typeof result === 'string') return fail(describeSilence(result));
  if (result.build !== BUILD_ID) return fail('it is of another version. Run: beckon restart');
  return ok('service', `answers (pid ${result.pid})`);
}

export async function checkPages(): Promise<Finding[]> {
  const { notifier, summariser, ntfy } = await askOrFail({ name: 'diagnose' });
  const findings = [describeNotifier(notifier), describeSummariser(summariser)];
  if (ntfy?.failure)
    findings.push(failure('ntfy', ntfy.failure, 'Check ntfy.url and ntfy.token. It needs ntfy 2.16 or later.'));
  else if (ntfy) findings.push(ok('ntfy', 'the server answers'));
  return findings;
}

export async function checkTestPage(): Promise<Finding> {
  const { backend } = await askOrFail({ name: 'test-page' });
  return backend
    ? ok('test page', `posted and withdrawn by ${backend}`)
    : failure('test page', 'nothing took it', NOTIFIER_CURE);
}

function describeNotifier({ backend, shortcoming, failures }: Diagnosis['notifier']): Finding {
  const chosen = loadSettings(settingsPath()).settings?.pages.backend ?? 'auto';
  if (chosen === 'none') return ok('notifier', 'none, as the settings ask');
  if (chosen !== 'auto' && backend !== chosen)
    return failure('notifier', failures.join('; '), `Mend that, or change pages.backend from "${chosen}".`);
  if (!backend) return failure('notifier', failures.join('; '), NOTIFIER_CURE);
  const passedOver = failures.length > 0 ? ` (${failures.join('; ')})` : '';
  return shortcoming ? note('notifier', backend + passedOver, shortcoming) : ok('notifier', backend);
}

function describeSummariser(summariser: Diagnosis['summariser']): Finding {
  if (!summariser) return ok('summariser', 'none, so long replies are clipped');
  const { program, failure: text, cure = 'Mend summary.command, or set summary.fm to false.' } = summariser;
  return text ? failure('summariser', `${program}: ${text}`, cure) : ok('summariser', `${program} answers`);
}
