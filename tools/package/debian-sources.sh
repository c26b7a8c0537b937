#!/bin/sh
# debian-sources.sh FOLDER PACKAGE...: unpacks Debian's source packages as FOLDER/PACKAGE. They come
# from the archive that this machine's apt uses. It needs no root, and changes no setting of apt.
set -eu
folder=$1
shift
rm -rf "$folder"
mkdir -p "$folder/apt/lists/partial" "$folder/apt/none"
cd "$folder/apt"
# shellcheck disable=SC2016 # apt expands these
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' |
  sort -u >sources.list
[ -s sources.list ] || { echo "make: apt knows no Debian archive; run 'apt-get update'" >&2; exit 1; }
apt() {
  apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts="$PWD/none" \
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)" "$@"
}
apt update
apt source --download-only --only-source "$@"
for package; do
  # apt has checked each file against the archive's signed index.
  dpkg-source -q --no-check --extract "$package"_*.dsc "../$package"
done
cd ..
rm -rf apt
