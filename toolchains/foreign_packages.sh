# shellcheck shell=bash
# Sourced by scripts that unpack another architecture's Debian packages. They set $architecture and $work, a folder.
# This needs no root, and leaves the machine's own packages alone.
# shellcheck disable=SC2154

# shellcheck disable=SC2034
cache=${XDG_CACHE_HOME:-$HOME/.cache}/multum

# private_apt get|cache ARGUMENT...
private_apt() {
    "apt-$1" -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" \
        -o "Dir::State=$work/state" -o "Dir::State::lists=$work/state/lists" \
        -o "Dir::State::status=$work/state/status" -o "Dir::Cache=$work/cache" -o Dir::Cache::archives=archives \
        -o "APT::Sandbox::User=$(id -un)" "${@:2}"
}

fetch_package_lists() {
    mkdir -p "$work"/{state/lists/partial,cache/archives/partial,root}
    touch "$work/state/status"
    # Hooks are for the machine's own state; some empty its package cache.
    printf '#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n' >"$work/no-hooks.conf"
    private_apt get -qq -c "$work/no-hooks.conf" update || true
}
