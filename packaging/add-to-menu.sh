#!/bin/sh
# Puts the stand-alone digitpad that is beside this script in the desktop's menu, for this user.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp "$here/digitpad.svg" "$data/icons/hicolor/scalable/apps/"
{
    grep -v '^Exec=' "$here/digitpad.desktop"
    printf 'Exec="%s/digitpad" %%f\n' "$here"
} > "$data/applications/digitpad.desktop"
echo "digitpad is in the menu."
