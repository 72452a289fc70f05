# shellcheck shell=sh
# A tmux that an app has started, with launchd's PATH, passes that PATH to all that it runs, and is not on it.

# If the PATH has no tmux, adds the folder of the running server's program, or of one that a package manager installed.
add_tmux_to_path() {
  ! command -v tmux >/dev/null || return 0
  # TMUX is "socket,server's pid,session".
  server=${TMUX:-}
  server=${server%,*}
  server=${server##*,}
  # Only Linux has /proc. On macOS, ps gives the path by which a program was started.
  [ -z "$server" ] || server=$({ readlink "/proc/$server/exe" || ps -o comm= -p "$server"; } 2>/dev/null)
  # An upgrade may delete the server's own folder while the service runs, so every folder that has a tmux is added.
  for program in "$server" /opt/homebrew/bin/tmux /usr/local/bin/tmux /opt/local/bin/tmux \
    /home/linuxbrew/.linuxbrew/bin/tmux "$HOME/.nix-profile/bin/tmux" /run/current-system/sw/bin/tmux; do
    case $program in /*/tmux) [ ! -x "$program" ] || PATH=${PATH:+$PATH:}${program%/*} ;; esac
  done
  export PATH
}
