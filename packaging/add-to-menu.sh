#!/bin/sh
# Put the trainer in this folder on the desktop's menu. Run it again after moving the folder.
set -eu

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
icons=$data/icons/hicolor/256x256/apps

# A desktop entry escapes twice: once inside the quotes, and once more as a value.
quoted=$(printf '%s' "$here/vptrainer" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')

mkdir -p "$data/applications" "$icons"
cat "$here/vptrainer.png" >"$icons/vptrainer.png"
{
    grep -v '^Exec=' "$here/vptrainer.desktop"
    printf 'Exec="%s"\n' "$quoted"
} >"$data/applications/vptrainer.desktop"
echo "Video Poker Trainer is on the menu. To take it off, delete $data/applications/vptrainer.desktop"
