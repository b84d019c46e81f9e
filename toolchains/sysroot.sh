#!/usr/bin/env bash
# Prints the folder that holds multum's libraries for another architecture, and fetches them the first time.
set -euo pipefail
# shellcheck source=toolchains/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"
# shellcheck source=toolchains/foreign_packages.sh
source "$root/toolchains/foreign_packages.sh"

[[ $# == 1 && $1 =~ ^(arm64|armhf)$ ]] || exit_with_usage "arm64|armhf"
architecture=$1
packages=(libc6-dev libstdc++6 libstdc++-12-dev "${libraries[@]%%:*}")
[[ $architecture == arm64 ]] || packages+=(libc++-22-dev libc++abi-22-dev libunwind-22-dev)
sysroot=$cache/sysroot-$architecture

fetch() {
    local archive link
    echo "Fetching $architecture libraries into $sysroot"
    fetch_package_lists
    private_apt get -qq install --download-only --no-install-recommends "${packages[@]}" ||
        fail "this machine's apt sources did not supply the $architecture packages"
    for archive in "$work"/cache/archives/*.deb; do
        dpkg-deb -x "$archive" "$work/root"
    done
    [[ -e $work/root/lib ]] || ln -s usr/lib "$work/root/lib"
    # An absolute link would lead out of the sysroot.
    find "$work/root" -type l -lname '/*' -print0 | while IFS= read -rd '' link; do
        ln -sfnr "$work/root$(readlink "$link")" "$link"
    done
    echo "$contents" >"$work/root/contents"
    rm -rf "$sysroot"
    mv "$work/root" "$sysroot"
} >&2

is_present apt-get || fail "cross builds take their libraries from Debian's packages, and need apt-get"
# A new release of the system brings a new compiler, which needs that release's libraries.
contents="$(grep '^VERSION_ID=' /etc/os-release || true) ${packages[*]}"
mkdir -p "$cache"
exec 9>"$sysroot.lock"
flock 9
if [[ $(cat "$sysroot/contents" 2>/dev/null) != "$contents" ]]; then
    work=$(mktemp -d "$sysroot.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    fetch
fi
echo "$sysroot"
