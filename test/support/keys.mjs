/** The keys that beckon has bound, such as "B N b". */
export async function keysOf(tmux) {
  const listed = await tmux.run('list-keys', '-T', 'prefix');
  return [...listed.matchAll(/prefix +(\S+) .*BECKON_NODE=/g)].map(([, key]) => key).join(' ');
}
