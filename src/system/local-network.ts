// From macOS 15, a program that is not allowed to reach the local network is told that there is no route to the host.

const CURE =
  'If it is on your local network, allow your terminal under System Settings > Privacy & Security > Local Network, ' +
  'and start tmux anew from that terminal.';

/** The cure for a failure that macOS's Local Network privacy may have caused. Undefined for any other. */
export function findLocalNetworkCure(failure: string, platform = process.platform): string | undefined {
  return platform === 'darwin' && /No route to host|EHOSTUNREACH/.test(failure) ? CURE : undefined;
}
