#!/bin/bash
# install.sh wheel|npm PACKAGES: installs this machine's package outside the project, with no network, and checks a file.
# Of a package for another platform, it checks that the installer takes it for that platform only.
set -euo pipefail
project=$PWD
packages=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
# With this path, only the package can supply llvet.
checks() {
  echo '@g = global i8 300' >a.ll
  (PATH=$1; llvet check a.ll) | grep -q integer-truncated
  grep -rqs 'Petri Lehtinen' --include=libjansson.txt "$2"
  grep -rqs 'LESSER GENERAL PUBLIC' --include=LGPL-3.txt "$2"
}
shopt -s nullglob

if [ "$1" = wheel ]; then
  /usr/bin/python3 -m venv --system-site-packages --without-pip env # with Debian's python3-pip and python3-pytest
  pip() { env/bin/python -m pip --quiet --disable-pip-version-check --isolated "$@"; }
  pip install --no-index --find-links "$packages" --ignore-installed llvet
  checks "$work/env/bin" env

  # The recipe of docs/recipes.md passes for good IR, and shows llvet's diagnostic for bad IR.
  sed -n '/^## pytest/,/^## [^p]/p' "$project/docs/recipes.md" |
    awk '/^```$/ { file = "" } file { print >file } /^```python/ { file = ++count == 1 ? "conftest.py" : "test_codegen.py" }'
  generates() { printf 'def compile_to_ir(source):\n    return "define i32 @main() {\\n  ret %s 3\\n}"\n' "$1" >my_compiler.py; }
  pytest() { PATH=$work/env/bin python -B -m pytest -q test_codegen.py >said; }
  generates i32; pytest; grep -q '1 passed' said
  generates i64; pytest && exit 1; grep -q 'test_main.ll:2:.*error: ' said

  for pair in win_amd64:llvet.exe macosx_11_0_arm64:llvet manylinux_2_17_aarch64:llvet; do
    for wheel in "$packages"/*"${pair%:*}"*.whl; do
      pip install --no-index --no-deps --platform "${pair%:*}" --target "${pair%:*}" "$wheel"
      [ -x "${pair%:*}/bin/${pair#*:}" ]
    done
  done
else
  own=$(node -p 'process.platform + "-" + process.arch')
  install() { npm install --offline --silent --no-audit --no-fund --cache "$work/cache" "$@"; }
  install --global --prefix "$work/global" "$packages"/llvet-*-"$own".tgz
  checks "$work/global/bin" global
  echo '{}' >package.json
  for other in "$packages"/*.tgz; do
    [[ $other == *"-$own.tgz" ]] || { install "$other" && exit 1; } || true
  done
  install --save-dev "$packages"/llvet-*-"$own".tgz
  checks "$work/node_modules/.bin" node_modules
fi
echo "$1: installed and run"
