#!/usr/bin/env bash
# Installs the Debian packages that testing, building and the smoke test need, and any named, unless they are there.
set -euo pipefail
cd "$(dirname "$0")/../.."

read -ra packages <<<"$* binutils xvfb xdotool $(python3 -c '
from desktop_app.ui.shell import requirements as qt
print(*(qt.BASE_LIBRARIES | qt.X11_LIBRARIES | qt.WAYLAND_LIBRARIES).values(), qt.FONT_PACKAGE)')"

if ! plan=$(apt-get install --simulate --no-upgrade "${packages[@]}" 2>&1) || grep -q '^Inst ' <<<"$plan"; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    # One dead source fails the update, yet the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends --no-upgrade "${packages[@]}"
fi
