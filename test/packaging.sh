#!/bin/bash
# Each way of shipping gives a program that checks a file from outside the project.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
echo '@g = global i8 300' >"$work/a.ll"
works() { (cd "$work" && "$1" check a.ll | grep -q integer-truncated); }

make install DESTDIR="$work/installed" PREFIX=/usr
works "$work/installed/usr/bin/llvet"
bash -n "$work/installed/usr/share/bash-completion/completions/llvet"
make uninstall DESTDIR="$work/installed" PREFIX=/usr
[ -z "$(find "$work/installed" -type f)" ]

make deb >/dev/null
dpkg-deb --extract build/llvet_*.deb "$work/deb"
works "$work/deb/usr/bin/llvet"

# The archive must build where re2c and Bison fail.
make dist
mkdir "$work/bin"
ln -s /bin/false "$work/bin/re2c"
ln -s /bin/false "$work/bin/bison"
tar -xzf build/llvet-*.tar.gz -C "$work"
PATH=$work/bin:$PATH make -C "$work"/llvet-*/ CFLAGS=-O0
works "$work"/llvet-*/build/llvet
