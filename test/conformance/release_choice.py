#!/usr/bin/env python3
"""release_choice.py LLVET DIR: without --llvm, llvet tries only the releases that can change the verdict.
This compares its choice, for each .ll file below DIR, with the result of trying all of them."""
import json
import re
import subprocess
import sys

DEFAULT = 22


def document(llvet, *arguments):
    result = subprocess.run([llvet, *arguments, "--no-config", "--format=json"], capture_output=True)
    return json.loads(result.stdout)


def named_releases(words):
    """The releases of a list such as '16, 18 to 20 and 23'."""
    runs = re.findall(r"(\d+)(?: to (\d+))?", words)
    return [n for first, last in runs for n in range(int(first), int(last or first) + 1)]


def chosen(diagnostics):
    """The release that passes the file, or else the older ones that its help names."""
    errors = [d for d in diagnostics if d["severity"] == "error"]
    if not errors:
        needed = [int(d["rule"].split("-")[-1]) for d in diagnostics if d["rule"].startswith("needs-llvm-")]
        return needed or [DEFAULT]
    named = re.search(r"this file is read by LLVM ([^:]*)", errors[0]["help"] or "")
    return named_releases(named[1]) if named else []


def main(llvet, folder):
    by_file = {}
    for diagnostic in document(llvet, "check", folder)["findings"]:
        by_file.setdefault(diagnostic["file"], []).append(diagnostic)
    files = document(llvet, "releases", folder)["files"]
    wrong = 0
    for entry in files:
        readers = entry["releases"]
        wanted = [n for n in readers if n >= DEFAULT][:1] or readers
        got = chosen(by_file.get(entry["file"], []))
        is_extension = any("is an extension" in note["message"] or "provenance" in note["message"] for note in entry["notes"])
        if got != wanted and not is_extension:
            wrong += 1
            print(f"{entry['file']}: llvet finds {got}, but trying each release gives {wanted}")
    print(f"{len(files) - wrong} passed, {wrong} failed")
    return bool(wrong) or not files


sys.exit(main(*sys.argv[1:]))
