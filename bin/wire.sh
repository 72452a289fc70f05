# shellcheck shell=sh
# The sending side of the FIFO protocol (docs/architecture.md), shared by every sh client.
# After `connect`, stdout is the service's FIFO, fd 7 is the caller's stdout and fd 5 is the reply.

runtime=${BECKON_RUNTIME_DIR:-$HOME/.local/state/beckon/run}
newline='
'
PATH=$PATH:/usr/bin:/bin
writer=
set -f

# Opening read-write first keeps the write-only open from blocking. With no service, the first write raises SIGPIPE.
connect() {
  # shellcheck disable=SC3067 # dash, bash and zsh all have -O
  [ -p "$runtime/events" ] && [ -O "$runtime/events" ] && [ -w "$runtime/events" ] || return 1
  exec 7>&1 3<>"$runtime/events"
  exec >"$runtime/events" 3<&-
}

# One write of at most 512 bytes, which is all that macOS keeps whole.
frame() { printf '1 %s %s %s\n' $$ "$1" "$2"; }

# Usage: variable NAME VALUE. A value that would not fit one frame is left out.
variable() {
  case $2 in '' | *"$newline"*) return 0 ;; esac
  [ ${#2} -gt 450 ] || frame v "$1=$2"
}

# Usage: begin VERB wait|go
begin() {
  LC_ALL=C # lengths are in bytes
  frame b "$1 $2" && variable TMUX "${TMUX:-}" && variable TMUX_PANE "${TMUX_PANE:-}" &&
    variable CLAUDE_CONFIG_DIR "${CLAUDE_CONFIG_DIR:-}"
}

# Usage: open_reply once|always
# The service unlinks the reply FIFO when it has opened it. If that takes two seconds, the service is frozen and this
# shell gets SIGALRM. With `always`, the watchdog goes on putting a file there for the service to unlink.
open_reply() {
  reply=$runtime/reply.$$
  [ ! -e "$reply" ] || rm -f "$reply"
  mkfifo -m 600 "$reply" || return 1
  # shellcheck disable=SC2094 # fd 6 keeps the read from ending before the service is there
  exec 6<>"$reply" 5<"$reply"
  (
    # Claude Code ignores a decision while anything holds the hook's stdout or stderr.
    exec </dev/null >/dev/null 2>&1 5<&- 7>&- 8>&-
    misses=0
    while sleep 0.5 && kill -0 $$; do
      if [ -e "$reply" ]; then
        misses=$((misses + 1))
        [ $misses -lt 4 ] || { kill -ALRM $$; break; }
      else
        exec 6>&-
        [ "$1" = always ] || exit 0
        misses=0
        : >"$reply"
      fi
    done
    rm -f "$reply"
  ) &
  exec 6>&-
}

# Usage: send_with_reply once|always COMMAND...
# A child does the writing, since no trap runs in a shell that is blocked on a full FIFO.
send_with_reply() {
  open_reply "$1" || return 1
  shift
  ("$@" && frame e '') 5<&- 7>&- &
  writer=$!
  wait $writer
  set -- $?
  writer=
  return "$1"
}

end_writer() { [ -z "$writer" ] || kill "$writer" 2>/dev/null; }

# Cuts stdin into lines that fit a frame. `head` bounds the memory, a little above the service's 16 MiB limit.
read_payload() { payload=$(head -c 16800000 | LC_ALL=C fold -b -w 480); }

send_payload() {
  IFS=$newline
  for line in $payload; do frame d "$line" || return 1; done
}
