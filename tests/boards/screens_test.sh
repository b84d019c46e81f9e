#!/usr/bin/env bash
# Boots an arm64 kernel in qemu, shows the demo through DRM and fbdev, and compares the screens with `multum render`.
# usage: screens_test.sh [KERNEL_PACKAGE]. The screen dumps and the guest's log stay in build/screens.
set -euo pipefail
# shellcheck source=toolchains/common.sh
source "$(dirname "$(readlink -f "$0")")/../../toolchains/common.sh"

install_missing qemu-system-arm:qemu-system-aarch64 cpio:cpio
build_preset host multum
build_preset aarch64 multum-player
multum=$build_root/host/multum
kernel=$("$root/tests/boards/kernel.sh" "${1:-linux-image-arm64}" virtio_mmio virtio_input evdev virtio_gpu cirrus)

rm -rf "$build_root/screens"
mkdir -p "$build_root/screens/guest"
cd "$build_root/screens"
"$multum" bake --demo small -o guest/demo.mpk >/dev/null
cp "$kernel"/{busybox,order,*.ko} "$build_root/aarch64/multum-player" guest
cat >guest/init <<'END'
#!/busybox sh
/busybox mkdir -p /bin /proc /sys /dev /etc
/busybox --install -s /bin
mount -t proc none /proc && mount -t sysfs none /sys && mount -t devtmpfs none /dev
write_port() { printf "$2" | dd of=/dev/port bs=1 seek=$(($1)) 2>/dev/null; }
write_port 0x3c2 '\001' # a BIOS would put the VGA card in colour mode
# Under Linux 6.12 the Cirrus card stays at RGB555 while its driver offers RGB565. Four reads open that register.
select_565() {
    write_port 0x3c6 '\377'
    for _ in 1 2 3 4; do dd if=/dev/port bs=1 skip=$((0x3c6)) count=1 >/dev/null 2>&1; done
    write_port 0x3c6 '\301'
}
for module in $(cat order); do insmod "$module.ko"; done
echo 'user:x:1000:1000::/:/bin/sh' >/etc/passwd
stty -echo
exec 7</dev/tty1 # so that the console echoes any key that reaches it
echo booted
while read -r command; do eval "$command"; done
END
chmod 755 guest guest/init
(cd guest && find . | cpio --quiet -o -H newc) >initrd

# The console is on the first screen. The second has 16-bit pixels, as a panel would.
mkfifo shell monitor.in
touch monitor.out
qemu-system-aarch64 -M virt -cpu cortex-a53 -m 256 -nodefaults -display none -nic none -no-reboot \
    -kernel "$kernel/vmlinuz" -initrd initrd \
    -append 'console=ttyAMA0 quiet panic=-1 cryptomgr.notests vt.global_cursor_default=0 video=VGA-1:640x480' \
    -global virtio-mmio.force-legacy=false -device virtio-gpu-device,id=first,xres=320,yres=240 \
    -device cirrus-vga,id=second,romfile= -device virtio-keyboard-device -device virtio-tablet-device \
    -serial stdio -qmp pipe:monitor <shell >log 2>&1 &
machine=$!
trap 'kill "$machine" 2>/dev/null; wait; rm -rf guest initrd shell monitor.*' EXIT
exec 5>shell 6<>monitor.in

# await COMMAND...: until it succeeds. The limit only ends a run that has gone wrong.
await() {
    local limit=$((SECONDS + 120))
    until "$@" &>/dev/null; do
        if ((SECONDS > limit)) || ! kill -0 "$machine"; then tail log >&2 && fail "never: $*"; fi
        sleep 0.1
    done
}

calls=0
guest() {
    echo "$1; echo \"done $((++calls)), status \$?.\"" >&5
    await grep -q "done $calls, " log
    grep -q "done $calls, status ${2:-0}\." log || { tail log >&2 && fail "another status than ${2:-0}: $1"; }
}

monitor() {
    echo "{\"execute\": \"$1\", \"arguments\": {${2:-}}, \"id\": \"call $((++calls))\"}" >&6
    await grep -q "\"return\".*\"call $calls\"" monitor.out
}

input() { monitor input-send-event "\"events\": [{\"type\": \"$1\", \"data\": {$2}}]"; }
press() { monitor human-monitor-command "\"command-line\": \"sendkey $1 10\""; }

# dump NAME: of the screen in use.
dump() {
    [[ $screen == first ]] || guest select_565
    monitor screendump "\"filename\": \"$1.png\", \"device\": \"$screen\", \"format\": \"png\""
}

scene=(demo.mpk --time 2 --lod-hysteresis 0 --lod-fade 0)
shows_frame() { dump "$name" && (cd guest && "$multum" render "${scene[@]}" "${look[@]}" -o ../expected.png --expect "../$name.png"); }
shows_more() { ! shows_frame; }
shows_console() { dump after && cmp console.png after.png; }
write_console() { guest "printf '\\033[2J\\033[Hthe console' >/dev/tty1"; }

# start NAME VIEW_FLAGS RENDER_FLAG...
start() {
    name=$1 look=("${@:3}")
    guest "/multum-player view ${scene[*]} --paused --no-overlay $2 & viewer=\$!"
    await shows_frame
    echo "$name: the screen equals the headless frame"
}

# stop STATUS: the viewer has been told to end.
stop() {
    guest "wait \$viewer" "$1"
    [[ $screen == second ]] || await shows_console
}

# The help comes and goes, so only changes are sent.
work_keys() {
    press h
    await shows_more
    press esc
    await shows_frame
}

await grep -q booted log
monitor qmp_capabilities
screen=first
dump blank
write_console
has_written() { dump console && ! cmp console.png blank.png; }
await has_written

start drm "" --size 320x240
grep -q 'showing on /dev/dri/card0' log || fail "with no flag it did not take DRM"
work_keys
guest "/multum-player view demo.mpk --display drm:/dev/dri/card0 2>&1 | grep 'another program is using it'"
guest "su user -c '/multum-player view demo.mpk' 2>&1 | grep 'usermod -aG video'"
input abs '"axis": "x", "value": 8000'
input btn '"button": "left", "down": true'
input abs '"axis": "x", "value": 16000'
input btn '"button": "left", "down": false'
await shows_more
press p
await shows_frame
press esc
stop 0

start fb "--display fb" --size 320x240
write_console
work_keys
press ctrl-c
stop 0

start fb-turned "--display fb:/dev/fb0 --rotate 90" --size 240x320 --rotate 90
guest "kill \$viewer"
stop 143

start drm-turned "--display drm --rotate 180" --size 320x240 --rotate 180
guest "kill -9 \$viewer"
stop 137

# Nothing has turned this screen on yet.
screen=second
start fb-16-bit "--display fb:/dev/fb1" --size 640x480 --format rgb565
press esc
stop 0

start drm-16-bit "--display drm:/dev/dri/card1" --size 640x480 --format rgb565
work_keys
press esc
stop 0
