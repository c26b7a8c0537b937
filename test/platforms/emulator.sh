# . emulator.sh PLATFORM BUILD: sets EMULATOR, EXE, and LLVET, which is a script that runs that platform's program.
case $1 in
windows)
  EMULATOR=wine EXE=.exe
  # Linux may put the heap on a page that Wine needs, which ends one start in some thousands with status 1. A container may forbid setarch.
  if setarch -R true 2>/dev/null; then EMULATOR='setarch -R wine'; fi
  export WINEPREFIX=$2/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  mkdir -p "$WINEPREFIX"
  # A server that stays for a minute spares each command a second. Its services must not inherit a pipe.
  wineserver -p60 </dev/null &>/dev/null || true
  $EMULATOR cmd /c exit </dev/null &>/dev/null
  ;;
linux-arm64) EMULATOR=qemu-aarch64 EXE= ;;
esac
LLVET=$2/$1/emulated-llvet
printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$EMULATOR" "$2/$1/llvet$EXE" >"$LLVET"
chmod +x "$LLVET"
