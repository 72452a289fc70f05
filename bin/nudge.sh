# shellcheck shell=sh
# Run by tmux's hooks: tells the service to look again, and replaces one that has crashed or frozen.

bin=${0%/*}
# shellcheck source=bin/wire.sh
. "$bin/wire.sh"

revive() {
  end_writer
  exec >/dev/null 5<&- 7>&-
  # A service that was stopped on purpose leaves no lock.
  set +f
  for lock in "$runtime"/lock.*; do
    [ ! -p "$lock" ] || exec "$bin/beckon" start
  done
  exit 0
}
trap revive ALRM

connect && send_with_reply once begin nudge wait && read -r _ <&5 && exit 0
revive
