#!/bin/sh
# TPM runs this script. tmux waits for it, so everything slow goes to the background.

case $0 in */*) clone=${0%/*} ;; *) clone=. ;; esac
share=$HOME/.local/share/beckon
# shellcheck source=bin/find-tmux.sh
. "$clone/bin/find-tmux.sh"
add_tmux_to_path

# If `beckon install` has set up another copy, use that one. Two copies would keep replacing each other's service.
if [ -r "$share/launcher" ] && IFS= read -r installed <"$share/launcher" && [ -x "$installed" ]; then
  exec tmux source-file -q "$share/tmux.conf"
fi

# Focus events must be on before a terminal attaches. src/tmux/setup/setup.ts sets the same options.
tmux set-option -goqF @beckon_focus_events '#{?focus-events,on,off}' \; \
  set-option -g focus-events on \; set-option -g @beckon_setup on
# Apple's nohup runs nothing where it cannot detach from a console, as under ssh or launchd.
trap '' HUP
/bin/sh "$clone/bin/plugin.sh" load </dev/null >/dev/null 2>&1 &
