"""cases.py [--judge] LLVET: runs the cases of conversion in cases/*.ll.

A line `; ----` starts a new module. Its comments say what must happen:

    ; to: 19 16         convert it for these releases; the lines below hold for each, up to the next `to`
    ; from: 16          with this --llvm
    ; writes: TEXT      the output has TEXT; a `\\n` in it stands for a line end and the indent after it
    ; lacks: TEXT       the output does not
    ; notes: TEXT       --verbose says TEXT
    ; same              the output is that of plain `print`, and --verbose says nothing
    ; silent            --verbose says nothing
    ; refuses: LINE: TEXT   nothing is written, and an llvm-version error on the line that has LINE says TEXT
    ; runs              with --judge, the output is a program that exits with 0, with and without that release's opt -O2

With --judge, each output also goes to that release's llvm-as, if it is on PATH.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DIRECTIVE = re.compile(r"^; (to|from|writes|lacks|notes|same|silent|refuses|runs)(?:: (.*))?$", re.M)


def run(command, text):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def refusal_is_met(module, errors, wanted):
    marker, words = wanted.split(": ", 1)
    line = next(number for number, text in enumerate(module.split("\n"), 1) if marker in text)
    return re.search(rf"(?m)^<stdin>:{line}:\d+: error: .*{re.escape(words)}.* \[llvm-version\]$", errors)


def judge(release, text):
    if not shutil.which(f"llvm-as-{release}"):
        return ""
    strict = ["-disable-auto-upgrade-debug-info"] if int(release) > 16 else []  # the others can only warn
    result = run([f"llvm-as-{release}", *strict, "-o", os.devnull], text)
    return result.stderr or ("llvm-as failed" if result.returncode else "")


def faults_in_running(release, text):
    if not shutil.which(f"llc-{release}"):
        return
    for level in ("-O0", "-O2"):
        with tempfile.TemporaryDirectory() as room:
            optimised = run([f"opt-{release}", level, "-S"], text)
            steps = [run([f"llc-{release}", level, "-relocation-model=pic", "-filetype=obj", "-o", f"{room}/a.o"], optimised.stdout),
                     run(["cc", f"{room}/a.o", "-lm", "-o", f"{room}/a"], "")]
            if any(step.returncode for step in [optimised, *steps]):
                yield f"it does not build at {level}: " + "".join(step.stderr for step in [optimised, *steps])
            elif status := run(["timeout", "10", f"{room}/a"], "").returncode:
                yield f"it exits with {status} at {level}"


def faults(llvet, module, release, wishes, is_judged):
    command = [llvet, "print", "--format=short", *(f"--llvm={text}" for kind, text in wishes if kind == "from"), "-"]
    result = run([*command, "--verbose", f"--to={release}"], module)
    output = re.sub(r"\n *", r"\\n", result.stdout)
    is_refused = any(kind == "refuses" for kind, _ in wishes)
    if result.returncode != is_refused or (is_refused and result.stdout):
        yield f"exit status {result.returncode}: {result.stderr}"
        return
    if run([*command, f"--to={release}"], module).stdout != result.stdout:
        yield "the output differs without --verbose"
    checks = {
        "from": lambda text: True,
        "runs": lambda text: True,
        "writes": lambda text: text in output,
        "lacks": lambda text: text not in output,
        "notes": lambda text: text in result.stderr,
        "same": lambda text: not result.stderr and result.stdout == run(command, module).stdout,
        "silent": lambda text: not result.stderr,
        "refuses": lambda text: refusal_is_met(module, result.stderr, text),
    }
    unmet = [f"{kind}: {text}" for kind, text in wishes if not checks[kind](text)]
    if unmet:
        yield "not met:\n  " + "\n  ".join(unmet) + f"\n{result.stdout}{result.stderr}"
    if not is_refused and (reading := run([llvet, "check", f"--llvm={release}", "-"], result.stdout)).returncode:
        yield f"the output is not read back: {reading.stdout}{reading.stderr}"
    if is_judged and not is_refused and (objection := judge(release, result.stdout)):
        yield objection
    elif is_judged and ("runs", "") in wishes:
        yield from faults_in_running(release, result.stdout)


def conversions(case):
    groups = []
    for kind, text in DIRECTIVE.findall(case):
        if kind == "to":
            groups.append((text.split(), []))
        else:
            groups[-1][1].append((kind, text))
    return [(release, wishes) for releases, wishes in groups for release in releases]


def main():
    is_judged, llvet = "--judge" in sys.argv, sys.argv[-1]
    count = failures = 0
    for path in sorted((Path(__file__).parent / "cases").glob("*.ll")):
        for number, case in enumerate(path.read_text().split("; ----\n"), 1):
            for release, wishes in conversions(case):
                count += 1
                for fault in faults(llvet, DIRECTIVE.sub("", case), release, wishes, is_judged):
                    failures += 1
                    print(f"{path}, module {number}, --to={release}: {fault}", file=sys.stderr)
    if is_judged:
        missing = [str(release) for release in range(7, 25) if not shutil.which(f"llvm-as-{release}")]
        print(f"{count} conversions, {failures} faults" + (f"; notice: no llvm-as for {', '.join(missing)}" if missing else ""))
    sys.exit(failures > 0 or not count)


main()
