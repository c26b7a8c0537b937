# Files that change, signals, pipes, owners and small stacks.
seq -f '@g%g = global i8 1' 100000 >big.ll
echo "$BAD" >bad.ll
echo '@g  = global i8 1' >messy.ll

python3 - "$LLVET" <<'EOF_PYTHON'
import os, select, shutil, signal, subprocess, sys, time
llvet, PIPE = sys.argv[1], subprocess.PIPE
whole = subprocess.run([llvet, "print", "big.ll"], stdout=PIPE).stdout

# A file that shrinks gets a message or a verdict, whenever that happens, and the next is checked.
for delay in (0, 0.002, 0.01, 0.03):
    shutil.copy("big.ll", "shrinks.ll")
    run = subprocess.Popen([llvet, "check", "-j1", "shrinks.ll", "bad.ll"], stdout=PIPE, stderr=PIPE)
    time.sleep(delay)
    os.truncate("shrinks.ll", 0)
    out, err = run.communicate()
    assert run.returncode == (2 if b"changed while" in err else 1) and b"bad.ll:1:17" in out, (run.returncode, err)

# A signal that comes while the temporary file exists removes it, and still ends the program.
def is_hit(number):
    os.makedirs("out", exist_ok=True)
    run = subprocess.Popen([llvet, "print", "-o", "out/a.ll", "big.ll"], preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    while run.poll() is None and not os.listdir("out"):
        pass
    run.send_signal(number)
    status, left = run.wait(), os.listdir("out")
    assert left == ["a.ll"] or (not left and status == -number), (status, left)
    shutil.rmtree("out")
    return not left
for number in (signal.SIGTERM, signal.SIGINT):
    assert any(is_hit(number) for _ in range(30))

# A non-blocking pipe that is full, or still empty, is waited for.
reader, writer = os.pipe()
os.set_blocking(writer, False)
run = subprocess.Popen([llvet, "print", "big.ll"], stdout=writer)
while select.select([], [writer], [], 0)[1] and run.poll() is None:
    time.sleep(0.005)
time.sleep(0.02)
os.close(writer)
assert os.fdopen(reader, "rb").read() == whole and run.wait() == 0
reader, writer = os.pipe()
os.set_blocking(reader, False)
os.write(writer, b"@g = global ptr ")
run = subprocess.Popen([llvet, "check", "-"], stdin=reader, stdout=PIPE)
while select.select([reader], [], [], 0)[0] and run.poll() is None:
    time.sleep(0.005)
time.sleep(0.02)
os.write(writer, b"@missing\n")
os.close(writer)
assert b"@missing is not defined" in run.communicate()[0] and run.returncode == 1
EOF_PYTHON

# A name for a descriptor is written to, and what it is open on is not replaced.
echo first >log
"$LLVET" print -o /dev/stdout messy.ll >>log
"$LLVET" print -o /dev/fd/3 messy.ll 3>>log
[ "$(head -1 log)" = first ]; [ "$(grep -cxF "$GOOD" log)" = 2 ]
llvet 0 print -o /dev/null messy.ll; [ -c /dev/null ]
llvet 0 print -o 1 messy.ll; out_is ''; [ -s 1 ]

mkfifo pipe.ll; cp messy.ll a.ll; ln a.ll twin.ll
llvet 2 fmt -w pipe.ll a.ll; err_has 'pipe.ll: it is not a regular file'
[ "$(cat a.ll)" = "$GOOD" ]; cmp twin.ll messy.ll
llvet 2 check --fix pipe.ll

# Only root can set up a file that belongs to someone else.
if [ "$(id -u)" = 0 ] && setpriv --reuid=1001 --regid=1001 --groups=2000 true 2>/dev/null; then
  mkdir -m 777 shared; chmod 755 .; cp "$LLVET" shared/llvet
  install -o 1000 -g 2000 -m 664 messy.ll shared/a.ll
  (cd shared; setpriv --reuid=1001 --regid=1001 --groups=2000 ./llvet fmt --no-config -w a.ll 2>/dev/null)
  [ "$(stat -c '%g %a' shared/a.ll)" = '2000 664' ]; [ "$(cat shared/a.ll)" = "$GOOD" ]
fi

for name in 'a b.ll' $'tab\t"and" \\ \xff.ll'; do
  cp messy.ll "$name"
  llvet 1 fmt --diff "$name"; patch -s -p0 <.out; [ "$(cat "$name")" = "$GOOD" ]
done

# The deepest nesting that is admitted needs more than this stack.
depth=4000
python3 -c "print('@g = global ' + '[1 x ' * $depth + 'i8' + ']' * $depth + ' zeroinitializer')
print('!n = !{!0}\n!0 = ' + '!{' * $depth + '}' * $depth)
print('@h = global ptr ' + 'getelementptr (i8, ptr ' * $depth + '@g' + ', i8 1)' * $depth)" >deep.ll
for command in check print roundtrip fmt; do
  (ulimit -s 128; llvet 0 $command -j1 deep.ll)
done

# On a terminal, a run that lasts shows its progress, and a closing count takes that line's place.
python3 - "$LLVET" <<'EOF_PYTHON'
import os, pty, subprocess, sys
screen, terminal = pty.openpty()
run = subprocess.Popen([sys.argv[1], "check", "-"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=terminal)
shown = b""
while b"0 of 1 files" not in shown:
    shown += os.read(screen, 1000)
run.communicate(b"@g = global ptr @missing\n")
while not shown.endswith(b"\n"):
    shown += os.read(screen, 1000)
assert shown.endswith(b"\r\x1b[Kllvet: 1 error and 0 warnings in 1 of 1 file\r\n"), shown
usage = subprocess.run([sys.argv[1], "check"], stdin=terminal, stderr=subprocess.PIPE)
assert usage.returncode == 2 and b"usage: llvet check" in usage.stderr
binary = subprocess.run([sys.argv[1], "print", "--bitcode", "-"], input=b"", stdout=terminal, stderr=subprocess.PIPE)
assert binary.returncode == 2 and b"bitcode is not written to a terminal" in binary.stderr
EOF_PYTHON
