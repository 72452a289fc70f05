# shellcheck shell=sh
# Builds the clone that TPM keeps, and starts its service. All that it writes is under .cache/plugin, which git ignores:
#   current/   the last good build, with the commit that it was made from
#   work.PID/  a build under way; the folder also keeps other builds from starting
#   problem    why the last build failed, and on a second line the cure
#   log        npm's output
# Usage: plugin.sh load | explain [--wait]

clone=$(CDPATH='' cd -- "${0%/*}/.." && pwd -P) || exit 1
cache=$clone/.cache/plugin
work=$cache/work.$$
again='and reload your tmux configuration.'
# shellcheck source=bin/find-node.sh
. "$clone/bin/find-node.sh"

load() {
  commit=$(git -C "$clone" rev-parse HEAD) || fail "$clone is not a git clone" "Install it through TPM, $again"
  find_node || fail 'no Node 20.19 or later was found' \
    "Install it, or name yours with \`set-environment -g BECKON_NODE /path/to/node\`, $again"
  export BECKON_NODE
  if is_built; then
    rm -f "$cache/problem"
    start
  else
    update
  fi
}

is_built() { [ "$(cat "$cache/current/commit")" = "$commit" ]; }

start() { [ ! -d "$cache/current" ] || /bin/sh "$cache/current/bin/beckon" start; }

update() {
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM
  claim || fail "$cache cannot be written" "Make it writable or free some space, $again"
  # If the last swap was killed halfway, put the previous build back.
  [ -d "$cache/current" ] || [ ! -d "$cache/previous" ] || mv "$cache/previous" "$cache/current"
  # Run the last good build meanwhile. It may be the right one, if another load has just built it.
  start
  ! is_built || return 0

  rm -f "$cache/problem"
  { wait_for_session && offer_explanation && say 'building in the background, which takes about half a minute'; } &
  saying=$!
  (build) >"$cache/log" 2>&1
  code=$?
  wait "$saying"
  case $code in
    0) swap || fail "$cache cannot be written" "Make it writable or free some space, $again" ;;
    2) fail 'npm was not found beside Node or on the PATH' "Install npm, $again" ;;
    3) fail 'npm could not install what the build needs' "Check the network and the disk (see $cache/log), $again" ;;
    *) fail 'the build failed' "See $cache/log. Update the plugin, $again" ;;
  esac
  start || return
  # After the first build, the service shows a message of its own, with its keys.
  [ -z "$is_update" ] || say 'updated'
}

# A build makes its folder before it looks for others. So if two start together, at least one sees the other and waits.
claim() {
  while mkdir -p "$work"; do
    has_rival || return 0
    rmdir "$work"
    sleep "0.$(($$ % 89 + 11))"
  done
  return 1
}

# Succeeds if another build is running. It removes the folders of those that have died.
has_rival() {
  for other in "$cache"/work.*; do
    [ "$other" != "$work" ] || continue
    case $(ps -ww -o command= -p "${other##*.}") in *plugin.sh*) return 0 ;; esac
    rm -rf "$other"
  done
  return 1
}

build() {
  PATH=${BECKON_NODE%/*}:$PATH
  command -v npm || return 2
  mkdir "$work/source" "$work/built" && cd "$work/source" || return 1
  git -C "$clone" archive "$commit" | tar -xf - || return 1
  npm ci --include=dev --ignore-scripts --no-audit --no-fund --prefer-offline --fetch-retries=1 || return 3
  "$BECKON_NODE" scripts/build.mjs && mv bin dist package.json ../built && echo "$commit" >../built/commit || return 1
  /bin/sh ../built/bin/beckon --version || return 1
}

# The new build takes the old one's path, so that open dashboards carry on as after any upgrade.
swap() {
  is_update=
  rm -rf "$cache/previous"
  [ ! -d "$cache/current" ] || { is_update=1 && mv "$cache/current" "$cache/previous"; } || return 1
  mv "$work/built" "$cache/current" && rm -rf "$cache/previous"
}

# Usage: fail CAUSE CURE
fail() {
  rm -rf "$work"
  { mkdir -p "$cache" && printf '%s\n' "$1" "$2" >"$cache/problem"; } 2>/dev/null
  wait_for_session && offer_explanation "$1" "$2" && say "$1. $2"
  exit 1
}

# Until a tmux server has a session, it is still reading the user's configuration and key bindings.
wait_for_session() {
  tries=0
  while [ $((tries += 1)) -le 150 ] && sessions=$(tmux list-sessions); do
    [ -z "$sessions" ] || return 0
    sleep 0.2
  done
  return 1
}

# Usage: offer_explanation [CAUSE CURE]
# While no service can run, binds the popup's key to a message that says why. The binding contains BECKON_NODE=,
# by which the service later knows that it may replace it.
offer_explanation() {
  [ ! -d "$cache/current" ] || [ ! -x "$BECKON_NODE" ] || return 0
  keys=$(tmux -N list-keys) || return 1
  for key in b a g v u e y; do
    ! find_users_binding >/dev/null || continue
    # One call both lists the keys and binds ours. If the user has just bound this key, their binding is put back.
    # src/tmux/setup/prefix-table.ts does the same, and says why the notes are listed in this way.
    keys=$(tmux -uN list-keys \; if-shell -F 1 "list-keys -N -T prefix -P 'beckon-note '" \; \
      bind-key -T prefix "$key" display-popup -E -w 85% -h 10 /usr/bin/env BECKON_NODE= \
      "BECKON_PROBLEM=${1:+$1. $2}" /bin/sh "$clone/bin/plugin.sh" explain --wait) || return 1
    binding=$(find_users_binding) || return 0
    note=$(printf '%s\n' "$keys" | sed -n "s/^beckon-note  *$key  *//p")
    tmux if-shell -F 1 "$binding"
    [ -z "$note" ] || tmux bind-key -N "$note" -T prefix "$key"
  done
}

find_users_binding() {
  printf '%s\n' "$keys" | grep -E "^bind-key +(-r +)?-T prefix +$key " | grep -v BECKON_NODE=
}

# A server's first terminal attaches a moment after its configuration is read.
say() {
  for _ in 1 2 3 4 5 6 7 8 9 10; do
    clients=$(tmux list-clients -F '#{client_name}') || return 0
    [ -z "$clients" ] || break
    sleep 0.5
  done
  # display-message expands formats, and strftime's codes.
  text=$(printf 'beckon: %s' "$1" | sed 's/[#%]/&&/g')
  # The message goes to the client that was used last, since tmux 3.2 cannot be given a client.
  tmux display-message -d 6000 "$text"
}

explain() {
  if [ -n "${BECKON_PROBLEM:-}" ]; then
    printf 'beckon: %s\n' "$BECKON_PROBLEM"
  elif [ -s "$cache/problem" ]; then
    { IFS= read -r cause && IFS= read -r cure; } <"$cache/problem"
    printf 'beckon: %s. %s\n' "$cause" "$cure"
  elif has_rival 2>/dev/null; then
    echo 'beckon: still building. Try again in a moment.'
  else
    echo 'beckon: the build was cut short. Reload your tmux configuration.'
  fi >&2
  [ "${1:-}" != --wait ] || { printf 'Press Enter to close. ' && read -r _; }
  exit 1
}

case ${1:-} in
  load) load ;;
  explain) explain "${2:-}" ;;
esac
