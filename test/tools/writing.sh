# What a replaced file keeps, what is never replaced, and the names in a patch.
MESSY='@g  = global i8 1'

printf 'define void @f() {\n  ret void\n}\n' | tee a.ll b.ll input >before
llvet 2 cfg -o a.ll b.ll; err_has 'a.ll holds IR'; cmp a.ll before
llvet 2 cfg -o ./input input; cmp input before
llvet 0 cfg -o graph a.ll; llvet 0 cfg -o graph a.ll; grep -q digraph graph

# Another hard link keeps the old text, and the user is told.
echo "$MESSY" >linked.ll; ln linked.ll twin
llvet 0 fmt -w linked.ll; err_has 'other hard links'; [ "$(cat twin)" = "$MESSY" ]; [ "$(cat linked.ll)" != "$MESSY" ]
ln -f linked.ll twin
echo "$GOOD" >twin; llvet 0 fmt -w linked.ll; [ linked.ll -ef twin ]

# Both tools apply a patch, however the path was spelt.
mkdir -p repository/sub; cd repository; git init -q .; ln -s sub/a.ll link.ll
for path in . ./sub/a.ll .//sub/./a.ll sub/../sub "$PWD/sub" link.ll; do
  for apply in 'git apply -p0' 'patch -s -p0'; do
    echo "$MESSY" >sub/a.ll; llvet 1 fmt --diff "$path"; $apply <../.out; [ "$(cat sub/a.ll)" = "$GOOD" ]
    echo '@g = global ptr 0' >sub/a.ll; llvet 1 check --fix --diff "$path"; $apply <../.out; grep -q null sub/a.ll
  done
done
cd ..

python3 - "$LLVET" <<'EOF_PYTHON'
import errno, os, shutil, struct, subprocess, sys
llvet, TEXT = sys.argv[1], "@g  = global ptr 0\n@h  = global i8 1\n"
ACL, DEFAULT_ACL = "system.posix_acl_access", "system.posix_acl_default"
# user::rw- user:1001:rw- group::--- mask::rw- other::r--, so the mode shows rights that the group lacks.
ENTRIES = [(1, 6, -1), (2, 6, 1001), (4, 0, -1), (16, 6, -1), (32, 4, -1)]
acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in ENTRIES)

def make(path, text, mode, attributes):
    with open(path, "w") as file:
        file.write(text)
    os.chmod(path, mode)
    for name, value in attributes.items():
        os.setxattr(path, name, value)

def permissions(path):
    return os.stat(path).st_mode, {name: os.getxattr(path, name) for name in os.listxattr(path)}

try:
    make("probe", "", 0o600, {ACL: acl, "user.note": b"x"})
except OSError as error:
    assert error.errno == errno.ENOTSUP
    sys.exit(print("skipped: this file system has no ACLs or extended attributes", file=sys.stderr))

os.mkdir("inherits")
make("inherits/a.ll", "", 0o640, {})
os.setxattr("inherits", DEFAULT_ACL, acl)
for path, attributes in ("kept.ll", {ACL: acl, "user.note": b"a\0b", "user.empty": b""}), ("inherits/a.ll", {}):
    for command, text in [(["fmt", "-w"], "@h  = global i8 1\n"), (["check", "--fix"], TEXT), (["print", "a.ll", "-o"], TEXT),
                          (["check", "a.ll", "--write-baseline"], "")]:
        make(path, text, 0o640, attributes)
        before = permissions(path)
        subprocess.run([llvet, *command, path], check=True, capture_output=True)
        assert open(path).read() != text and permissions(path) == before, (path, command)

# Only root can set up what another user is not permitted to keep.
if os.getuid() == 0 and subprocess.run("setpriv --reuid=1001 --regid=1001 --clear-groups true".split()).returncode == 0:
    os.chmod(".", 0o755)
    os.mkdir("shared")
    os.chmod("shared", 0o777)
    shutil.copy(llvet, "shared/llvet")
    def formats(name, group, mode, attributes, complaint):
        make("shared/" + name, "@h  = global i8 1\n", mode, attributes)
        os.chown("shared/" + name, 1001, group)
        run = subprocess.run("setpriv --reuid=1001 --regid=1001 --clear-groups ./llvet fmt --no-config -w".split() + [name],
                             cwd="shared", capture_output=True, text=True)
        assert complaint in run.stderr and ("@h  =" in open("shared/" + name).read()) == bool(complaint), run
        assert not complaint or run.returncode == 2
    formats("group.ll", 2000, 0o660, {}, "its group cannot be kept")
    formats("acl.ll", 2000, 0o644, {ACL: acl}, "its group cannot be kept")
    formats("public.ll", 2000, 0o644, {}, "")
    try:
        formats("label.ll", 1001, 0o644, {"security.note": b"x"}, "extended attributes cannot be kept")
    except PermissionError:
        print("skipped: root may not set security attributes here", file=sys.stderr)
    assert not [name for name in os.listdir("shared") if name.startswith(".")]
EOF_PYTHON
