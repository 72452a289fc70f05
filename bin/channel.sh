# shellcheck shell=sh
# The pipe between the service and the mod in Claude Code (src/agents/claude/mod), which is this shell's parent.
# Usage: channel.sh listen|tell. Both send stdin. `listen` waits for a service, and then prints its next line.

exec 2>/dev/null
# shellcheck source=bin/wire.sh
. "${0%/*}/wire.sh"
trap 'end_writer; exit 1' ALRM

send() { begin channel "$1" && variable AGENT claude && variable PARENT_PID "$PPID" && send_payload; }

read_payload
if [ "$1" = tell ]; then
  connect && send go && frame e ''
  exit
fi

# Opening this FIFO blocks until a service runs and holds its other end. Nothing is ever read from it.
[ -p "$runtime/running" ] && true <"$runtime/running" && connect || exit 1
send_with_reply once send wait || exit 1
IFS= read -r line <&5 && printf '%s\n' "$line" >&7
