#!/bin/bash
# deb.sh FOLDER VERSION: makes a Debian package, beside FOLDER, of what is installed in FOLDER/root.
# Its maintainer is whoever builds it: DEBFULLNAME and DEBEMAIL, or else git's user.
set -euo pipefail
umask 022
cd "$1"
version=$2
name=${DEBFULLNAME:-$(git config user.name 2>/dev/null || echo 'The llvet project')}
address=${DEBEMAIL:-$(git config user.email 2>/dev/null || true)}
maintainer=$name${address:+ <$address>}

strip --remove-section=.comment --remove-section=.note root/usr/bin/llvet
gzip -9n root/usr/share/man/man1/llvet.1
mv root/usr/share/zsh/site-functions root/usr/share/zsh/vendor-completions
gzip -9n >root/usr/share/doc/llvet/changelog.gz <<END
llvet ($version) unstable; urgency=medium

  * Build llvet $version.

 -- $maintainer  $(date -uR ${SOURCE_DATE_EPOCH:+-d "@$SOURCE_DATE_EPOCH"})
END

# dpkg-shlibdeps must run in a source package.
mkdir debian root/DEBIAN
touch debian/control
depends=$(dpkg-shlibdeps -O root/usr/bin/llvet)

cat >root/DEBIAN/control <<END
Package: llvet
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk --apparent-size root/usr | cut -f1)
Depends: ${depends#shlibs:Depends=}
Section: devel
Priority: optional
Description: parser, verifier and printer for textual LLVM IR
 llvet gives LLVM's verdict on .ll files without LLVM, and shows every mistake
 at its line. It also prints, formats, compares and converts such files, and
 reports in the forms that editors and CI systems read.
END
(cd root && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
chmod -R u=rwX,go=rX root
dpkg-deb --root-owner-group --build root ..
