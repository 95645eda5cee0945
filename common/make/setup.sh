#!/bin/sh
# `make setup`: installs the missing packages through apt. With the argument "developer", those of the tests too.
set -eu

groups="student optional grader ${1-}"
packages_of() {
    cat common/make/packages.txt labs/*/packages.txt grading/packages.txt 2>/dev/null |
        awk -v groups=" $1 " 'index(groups, " " $1 " ") && !seen[$2]++ { print $2 }'
}

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "setup: this system has no apt. Install what these Debian packages hold by its own means:" \
        $(packages_of "$groups") >&2
    exit 1
fi

is_installed() {
    dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# Ubuntu 22.04 has no libclang-rt-dev: its clang brings the sanitizers along.
is_needless() {
    [ "$1" = libclang-rt-dev ] && ls /usr/lib/llvm-*/lib/clang/*/lib/linux/libclang_rt.tsan-*.a >/dev/null 2>&1
}

missing=
for package in $(packages_of "$groups"); do
    is_installed "$package" || is_needless "$package" || missing="$missing $package"
done
if [ -z "$missing" ]; then
    echo "setup: nothing is missing."
    exit 0
fi

as_root=
if [ "$(id -u)" -ne 0 ]; then
    as_root=sudo
    if ! command -v sudo >/dev/null; then
        echo "setup: installing needs root, and there is no sudo. Ask for: apt-get install$missing" >&2
        exit 1
    fi
fi

echo "setup: installing with ${as_root:+sudo }apt-get:$missing"
$as_root apt-get -qq update
available=
for package in $missing; do
    if apt-cache show "$package" 2>/dev/null | grep -q '^Filename:' || packages_of student | grep -qxF "$package"; then
        available="$available $package"
    else
        echo "setup: this system has no package $package; going on without it."
    fi
done
$as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 \
    install --no-install-recommends $available >/dev/null
echo "setup: done."
