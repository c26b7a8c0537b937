# What is particular to Windows: streams, names, drives, replacing a file, and the console.
MESSY='@g  = global i8 1'
drive=Z:$PWD # as Wine shows this folder

# No byte is changed on the way in or out, and Ctrl-Z ends nothing.
printf '; \x1a\r\n%s\r\n@h = global [2 x i8] c"\\0A\\1A"\n' "$GOOD" >streams.ll
llvet 0 print - <streams.ll; out_has '@h'; [ "$(tr -dc '\r' <.out)" = '' ]
"$LLVET" print --bitcode streams.ll | llvet 0 print -; out_has 'c"\0A\1A"'

# Names outside any code page, and longer than 260 characters.
long=$(printf 'a-long-name-%.0s' {1..10})
folder="漢字 é 😀/$long/$long/$long"
mkdir -p "$folder"; echo -Werror >"漢字 é 😀/.llvetrc"; echo "$WARNS" >"$folder/ж.ll"
llvet 1 check --format=short "漢字 é 😀"; out_has "$folder/ж.ll:1:"
llvet 0 print -o "$folder/ω.txt" "$folder/ж.ll"; grep -q 'i8 44' "$folder/ω.txt"

# Backslashes, drives and wildcards. Names that differ in case are one file.
mkdir -p tree/sub; echo "$WARNS" | tee tree/sub/{a,b}.ll tree/sub/c.llx >/dev/null
printf '%s\n' -Werror --exclude=sub/b.ll >tree/.llvetrc
for path in 'tree\sub\a.ll' "${drive//\//\\}\\tree" "\\\\?\\${drive//\//\\}\\tree\\" 'Z:tree' 'tree\sub\*.LL'; do
  llvet 1 check --format=short "$path"; out_lines 1; out_has 'tree/sub/a.ll:1:'
done
llvet 1 check --format=short tree/sub/a.ll TREE/SUB/A.LL; out_lines 1
llvet 2 check 'tree\*.ll'; err_has 'cannot read tree/*.ll: No such file'
llvet 2 print tree; err_has 'Is a directory'
llvet 1 check --format=sarif "$drive/tree"; out_has "\"file:///$drive/tree/sub/a.ll\""
llvet 0 check --write-baseline='tree\known' tree; grep -q '^sub/a.ll' tree/known
echo "--baseline=$drive/tree/known" >>tree/.llvetrc; llvet 0 check 'tree\sub'; out_is ''
llvet 0 check 'TREE\SUB\A.LL'; out_is ''

# The server finds the settings of a file from each spelling of its URI.
mkdir 'é s'; echo --ignore=integer-truncated >'é s/.llvetrc'
python3 - "$LLVET" "$PWD" <<'EOF_PYTHON'
import json, subprocess, sys
def warnings(uri):
    messages = [{"id": 1, "method": "initialize", "params": {"capabilities": {}}},
                {"method": "textDocument/didOpen", "params": {"textDocument": {"uri": uri, "version": 1, "text": "@g = global i8 300\n"}}}]
    server = subprocess.Popen([sys.argv[1], "server", "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    for body in (json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages):
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()
    while True:
        message = json.loads(server.stdout.read(int(server.stdout.readline().split()[1]) + 2))
        if message.get("method") == "textDocument/publishDiagnostics":
            server.communicate()
            return len(message["params"]["diagnostics"])
assert warnings(f"file:///z%3A{sys.argv[2]}/a.ll") == 1
for start in "file:///z%3A", "file:///Z:", "file://localhost/Z:":
    assert warnings(f"{start}{sys.argv[2]}/%C3%A9%20s/a.ll") == 0, start
EOF_PYTHON

# A file is replaced whole or not at all, and nothing is left beside it.
mkdir files; cd files
echo "$MESSY" | tee a.ll held.ll >locked.ll; ln a.ll twin; chmod a-w locked.ll
llvet 0 fmt -w a.ll; err_has 'other hard links'; [ "$(cat a.ll)" = "$GOOD" ]; [ "$(cat twin)" = "$MESSY" ]
llvet 2 fmt -w locked.ll; err_has 'Permission denied'; cmp locked.ll twin
wine cmd /c "$(winepath -w "${LLVET%/*}/llvet.exe") fmt -w held.ll <held.ll" 2>../.err || true
err_has 'another program is using it'; cmp held.ll twin
llvet 2 print -o absent/a.ll a.ll; llvet 2 print -o . a.ll
llvet 0 print -o NUL a.ll
[ "$(ls -A | xargs)" = 'a.ll held.ll locked.ll twin' ]
cd ..

seq -f '@g%g = global i8 1' 300000 >big.ll
echo "$BAD" >'ж.ll'
python3 - "$LLVET" <<'EOF_PYTHON'
import os, pty, shutil, subprocess, sys, time
llvet = sys.argv[1]

# Not even a program that is killed leaves its temporary file.
def is_hit():
    os.mkdir("out")
    run = subprocess.Popen([llvet, "print", "-o", "out/a.ll", "big.ll"])
    while run.poll() is None and not any(os.path.getsize(entry) for entry in os.scandir("out")):
        time.sleep(0.001)
    run.kill()
    run.wait()
    subprocess.run([llvet, "--version"], capture_output=True)  # by now Wine has closed its handles
    left = os.listdir("out")
    shutil.rmtree("out")
    return not left
assert any(is_hit() for _ in range(10))

# A console gets colour and every character; a pipe gets no colour.
screen, terminal = pty.openpty()
run = subprocess.Popen([llvet, "check", "ж.ll"], stdin=terminal, stdout=terminal, stderr=terminal, env=os.environ | {"TERM": "xterm", "NO_COLOR": ""})
shown = b""
while b"file" not in shown:
    shown += os.read(screen, 1000)
assert run.wait() == 1 and "ж.ll".encode() in shown and b"[1;31m" in shown, shown
assert b"[1;31m" not in subprocess.run([llvet, "check", "ж.ll"], capture_output=True).stdout
EOF_PYTHON
