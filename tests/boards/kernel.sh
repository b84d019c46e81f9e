#!/usr/bin/env bash
# Prints a folder with Debian's arm64 kernel, busybox and some modules, and fetches them the first time.
# usage: kernel.sh PACKAGE MODULE...    The file `order` lists the modules, each after those that it needs.
set -euo pipefail
# shellcheck source=toolchains/common.sh
source "$(dirname "$(readlink -f "$0")")/../../toolchains/common.sh"
# shellcheck source=toolchains/foreign_packages.sh
source "$root/toolchains/foreign_packages.sh"

architecture=arm64 package=$1
shift
folder=$cache/$package

# A module that is not there is built in.
add_module() {
    local file needed
    file=$(find "$work/all" -name "${1//[-_]/[-_]}.ko*" -print -quit)
    [[ -n $file && ! -f $work/root/$1.ko ]] || return 0
    xz -dcf "$file" >"$work/root/$1.ko"
    for needed in $(grep -zao '^depends=.*' "$work/root/$1.ko" | cut -zd= -f2 | tr ',\0' '  '); do
        add_module "$needed"
    done
    echo "$1" >>"$work/root/order"
}

fetch() {
    local image module
    echo "Fetching $package and busybox into $folder"
    fetch_package_lists
    # The usual name is that of an empty package, which depends on the newest kernel.
    image=$(private_apt cache depends "$package" | awk '$1 == "Depends:" && $2 ~ /^linux-image-/ { print $2 }')
    (cd "$work" && private_apt get -qq download "${image:-$package}" busybox-static) ||
        fail "this machine's apt sources did not supply the arm64 packages"
    mkdir "$work/all"
    dpkg-deb --fsys-tarfile "$work"/linux-image-*.deb |
        tar -xC "$work/all" --wildcards '*/vmlinuz-*' '*/drivers/gpu/drm' '*/drivers/input' '*/drivers/virtio' \
            '*/drivers/video'
    dpkg-deb -x "$work"/busybox-static*.deb "$work/all"
    find "$work/all" -type f -name 'vmlinuz-*' -exec mv {} "$work/root/vmlinuz" \;
    find "$work/all" -type f -path '*/bin/busybox' -exec mv {} "$work/root" \;
    for module; do add_module "$module"; done
    echo "$*" >"$work/root/contents"
    rm -rf "$folder"
    mv "$work/root" "$folder"
} >&2

acquire_lock "$folder.lock"
if [[ $(cat "$folder/contents" 2>/dev/null) != "$*" ]]; then
    install_missing xz-utils:xz
    work=$(mktemp -d "$folder.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    fetch "$@"
fi
echo "$folder"
