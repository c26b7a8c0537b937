#!/bin/bash
# Each way of shipping gives a program that checks a file from outside the project.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
echo '@g = global i8 300' >"$work/a.ll"
works() { (cd "$work" && "$1" check a.ll | grep -q integer-truncated); }

make install DESTDIR="$work/installed" PREFIX=/usr
works "$work/installed/usr/bin/llvet"
share=$work/installed/usr/share
zsh -n "$share/zsh/site-functions/_llvet"
grep -qF -- '\-\-write\-baseline=FILE' "$share/man/man1/llvet.1"
completes() {
  COMP_WORDS=(llvet "${@:2}") COMP_CWORD=$(($# - 1))
  _llvet || true
  [ "${COMPREPLY[*]}" = "$1" ]
}
. "$share/bash-completion/completions/llvet"
completes --statistics check --stati
completes '-Wall -Werror' check -W
completes sarif check --format = sa
completes call-mismatch check -Werror = call-mis
make uninstall DESTDIR="$work/installed" PREFIX=/usr
[ -z "$(find "$work/installed" -type f)" ]

DEBFULLNAME='Packaging test' DEBEMAIL=test@llvet.example make deb PROGRAM=build/llvet-dynamic >/dev/null
dpkg-deb --extract build/llvet_*.deb "$work/deb"
works "$work/deb/usr/bin/llvet"
[[ $(dpkg-deb --field build/llvet_*.deb Depends) == *libmpfr* ]]
lintian --fail-on error build/llvet_*.deb

# An MPFR that says it is not thread-safe stops the build. Here it answers with a constant instead.
echo '#include <mpfr.h>
#define mpfr_buildopt_tls_p() 0' >"$work/unsafe.h"
if make BUILD="$work/unsafe" CPPFLAGS="-include $work/unsafe.h" "$work/unsafe/mpfr-checked" 2>"$work/said"; then
  exit 1
fi
grep -q 'not thread-safe' "$work/said"

# The archive must build where re2c and Bison fail.
make dist
mkdir "$work/bin"
ln -s /bin/false "$work/bin/re2c"
ln -s /bin/false "$work/bin/bison"
tar -xzf build/llvet-*.tar.gz -C "$work"
PATH=$work/bin:$PATH make -C "$work"/llvet-*/ CFLAGS=-O0
works "$work"/llvet-*/build/llvet
