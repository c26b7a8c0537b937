"""archives.py wheel|npm|vsix VERSION BUILD PLATFORM=PROGRAM...: writes a package of each program into BUILD/packages.

The platform `host` is this machine. The same inputs give the same bytes."""
import base64
import gzip
import hashlib
import io
import json
import os
import re
import sys
import tarfile
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

HERE = Path(__file__).resolve().parent
SUMMARY = "Checks, prints, formats and converts LLVM IR, without LLVM"
Files = dict[str, bytes]


class Platform(NamedTuple):
    wheel_tags: str
    os: str  # as npm and VS Code call them
    cpu: str
    runtime: tuple[str, ...]  # the Debian packages of the C runtime that is linked in


# A static program runs with any C library.
PLATFORMS = {
    "linux-x64": Platform("manylinux_2_17_x86_64.musllinux_1_1_x86_64", "linux", "x64", ("libc6", "libgcc-s1")),
    "linux-arm64": Platform("manylinux_2_17_aarch64.musllinux_1_1_aarch64", "linux", "arm64", ("libc6", "libgcc-s1")),
    "windows": Platform("win_amd64", "win32", "x64", ("mingw-w64-common", "libgcc-s1")),
    "macos": Platform("macosx_11_0_arm64", "darwin", "arm64", ()),
}
HOSTS = {("Linux", "x86_64"): "linux-x64", ("Linux", "aarch64"): "linux-arm64"}
LIBRARIES = ("libgmp-dev", "libmpfr-dev", "libjansson-dev", "libutf8proc-dev", "libiberty-dev", "libmd-dev", "libxxhash-dev")
LICENCES = ("Apache-2.0", "GPL-2", "GPL-3", "LGPL-2.1", "LGPL-3")


class Program(NamedTuple):
    platform: Platform
    name: str
    content: bytes


def read_program(argument: str) -> Program:
    platform, path = argument.split("=", 1)
    content = Path(path).read_bytes()
    if platform == "host":
        platform = HOSTS.get((os.uname().sysname, os.uname().machine), "")
        if not platform:
            sys.exit("make: packages are made on Debian, for x86-64 or arm64")
        if b"/ld-linux" in content[:4096]:
            sys.exit("make: a package needs a static program; build it without LDFLAGS")
    return Program(PLATFORMS[platform], Path(path).name, content)


def notices(folder: str, platform: Platform) -> Files:
    """Debian's copyright files hold the notices in full, and refer to its copies of the long licences."""
    files = {"README": (HERE / "copyright").read_bytes()}
    files |= {name.removesuffix("-dev"): Path("/usr/share/doc", name, "copyright").read_bytes() for name in LIBRARIES + platform.runtime}
    files |= {name: Path("/usr/share/common-licenses", name).read_bytes() for name in LICENCES}
    return {f"{folder}/third-party-notices/{name}.txt": content for name, content in files.items()}


def mode_of(name: str) -> int:
    return 0o755 if name.endswith(("/llvet", "/llvet.exe")) else 0o644


def zipped(files: Files) -> bytes:
    whole = io.BytesIO()
    with zipfile.ZipFile(whole, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100000 | mode_of(name)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return whole.getvalue()


def wheel(version: str, program: Program) -> Files:
    tags, info = program.platform.wheel_tags, f"llvet-{version}.dist-info"
    files = {f"llvet-{version}.data/scripts/{program.name}": program.content} | notices(info, program.platform)
    files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: llvet\nVersion: {version}\nSummary: {SUMMARY}\n".encode()
    files[f"{info}/WHEEL"] = ("Wheel-Version: 1.0\nGenerator: llvet\nRoot-Is-Purelib: false\n"
                              + "".join(f"Tag: py3-none-{tag}\n" for tag in tags.split("."))).encode()
    record = [f"{name},sha256={base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip('=')},{len(content)}\n"
              for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return {f"llvet-{version}-py3-none-{tags}.whl": zipped(files)}


def npm(version: str, program: Program) -> Files:
    platform = program.platform
    manifest = {"name": "llvet", "version": version, "description": SUMMARY, "private": True,
                "bin": {"llvet": f"bin/{program.name}"}, "os": [platform.os], "cpu": [platform.cpu]}
    files = {"package/package.json": json.dumps(manifest, indent=2).encode(), f"package/bin/{program.name}": program.content}
    whole = io.BytesIO()
    with tarfile.open(fileobj=whole, mode="w") as archive:
        for name, content in (files | notices("package", platform)).items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(content), mode_of(name)
            archive.addfile(entry, io.BytesIO(content))
    return {f"llvet-{version}-{platform.os}-{platform.cpu}.tgz": gzip.compress(whole.getvalue(), 6, mtime=0)}


def grammar(words: str) -> bytes:
    """Puts the words of each class, as `describe words` lists them, in place of @class@."""
    classes = defaultdict(list)
    for kind, word in map(str.split, words.splitlines()):
        classes[kind].append(re.escape(word).replace("\\", "\\\\"))
    template = (HERE / "vscode/llvm.tmLanguage.json").read_text()
    return re.sub(r"@([a-z]+)@", lambda match: "|".join(sorted(classes.pop(match[1]))), template).encode()


def vsix(version: str, staged: Path, program: Program | None) -> Files:
    """Without a program, the extension suits every platform, and finds llvet on the path."""
    manifest = json.loads((HERE / "vscode/package.json").read_text()) | {"version": version}
    files = {f"extension/{name}": (HERE / "vscode" / name).read_bytes() for name in ("README.md", "extension.js", "language.json")}
    files["extension/package.json"] = json.dumps(manifest, indent=2).encode()
    files["extension/llvm.tmLanguage.json"] = grammar((staged / "words").read_text())
    for path in sorted(staged.glob("node_modules/[!.]*/**/*")):
        if path.is_file() and ".bin" not in path.parts and path.suffix not in (".ts", ".map"):
            files[f"extension/{path.relative_to(staged)}"] = path.read_bytes()
    target = f"{program.platform.os}-{program.platform.cpu}" if program else "universal"
    if program:
        files |= {f"extension/bin/{program.name}": program.content} | notices("extension", program.platform)
    files["extension.vsixmanifest"] = (HERE / "vscode/extension.vsixmanifest").read_text().format(
        **{key: escape(value) for key, value in manifest.items() if isinstance(value, str)},
        engine=manifest["engines"]["vscode"], target=f' TargetPlatform="{target}"' if program else "").encode()
    types = "".join(f'<Default Extension="{suffix}" ContentType="application/octet-stream"/>'
                    for suffix in sorted({Path(name).suffix for name in files} - {""}))
    files["[Content_Types].xml"] = f'<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">{types}</Types>'.encode()
    return {f"llvet-{version}-{target}.vsix": zipped(files)}


def main(kind: str, version: str, build: str, *arguments: str) -> None:
    staged = Path(build, "vscode")
    packages = vsix(version, staged, None) if kind == "vsix" else {}
    for program in map(read_program, arguments):
        packages |= vsix(version, staged, program) if kind == "vsix" else {"wheel": wheel, "npm": npm}[kind](version, program)
    for name, content in packages.items():
        path = Path(build, "packages", name)
        path.write_bytes(content)
        print(f"  PACK   {path}")


if __name__ == "__main__":
    main(*sys.argv[1:])
