# shellcheck shell=sh
# Sends stdin to the service as a command, and prints its reply.
# Exits with 3 if there is no service, with 4 if it does not answer, and with 5 if no FIFO can be made for the reply.

# shellcheck source=bin/wire.sh
. "${0%/*}/wire.sh"
trap 'end_writer; exit 4' ALRM

send() { begin command wait && send_payload; }

read_payload
connect || exit 3
send_with_reply once send || exit
IFS= read -r answer <&5 || exit 3
printf '%s\n' "$answer" >&7
