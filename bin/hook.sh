# shellcheck shell=sh
# An agent's hook: carries one payload to the service, and its reply back. It parses nothing.
# Usage: hook.sh [--no-wait [--brief]] [--child-of-claude] [--agent=NAME]

# Whatever goes wrong, the agent sees a silent success: exit 2 would block it, and any other code is shown to the user.
exec 2>/dev/null
trap 'exit 0' EXIT PIPE
# The launcher sources this file, and has set `bin` itself.
case $0 in */hook.sh) bin=${0%/*} ;; esac
# shellcheck source=bin/wire.sh
. "$bin/wire.sh"
trap 'end_writer; exit 0' ALRM TERM HUP INT

case " $* " in *' --child-of-claude '*) CLAUDE_PID=${CLAUDE_PID:-$PPID} ;; esac
agent=
for flag; do case $flag in --agent=*) agent=${flag#*=} ;; esac; done

send() {
  begin hook "$1" &&
    variable AGENT "$agent" &&
    variable PARENT_PID "$PPID" &&
    variable CODEX_HOME "${CODEX_HOME:-}" &&
    variable GEMINI_PROJECT_DIR "${GEMINI_PROJECT_DIR:-}" &&
    variable CLAUDE_PID "${CLAUDE_PID:-}" &&
    variable CLAUDE_PROJECT_DIR "${CLAUDE_PROJECT_DIR:-}" &&
    variable CLAUDE_CODE_ENTRYPOINT "${CLAUDE_CODE_ENTRYPOINT:-}" &&
    variable CLAUDE_CODE_SESSION_ATTENDED "${CLAUDE_CODE_SESSION_ATTENDED:-}" &&
    variable __CFBundleIdentifier "${__CFBundleIdentifier:-}" &&
    variable WINDOWID "${WINDOWID:-}" &&
    send_payload
}

read_payload
# Claude Code complains if a hook closes its input early, so read the rest of a payload that may have been cut.
[ ${#payload} -lt 4000000 ] || cat >/dev/null
connect || exit 0

case " $* " in
  *' --no-wait '*)
    # Claude Code never times out an async hook, so without a timer these would pile up behind a frozen service.
    # --brief shortens the timer, for an agent that waits for every hook.
    case " $* " in *' --brief '*) patience=1 ;; *) patience=20 ;; esac
    sleep $patience >/dev/null 7>&- &
    timer=$!
    (
      trap '' PIPE
      send go && frame e ''
      kill -KILL $timer
    ) 7>&- &
    writer=$!
    ! wait $timer || end_writer
    ;;
  *)
    send_with_reply always send wait || exit 0
    IFS= read -r answer <&5 && [ -n "$answer" ] && printf '%s\n' "$answer" >&7
    ;;
esac
exit 0
