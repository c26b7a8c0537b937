# Both hooks run the llvet that is installed on the machine. The `--` keeps a file name that starts with
# a dash from being an option. It is in `args`, so that a user's own `args` can put options before it.
- id: llvet
  name: llvet check
  description: Verify and lint textual LLVM IR.
  entry: llvet check
  args: [--]
  language: system
  files: \.ll$
  require_serial: true
- id: llvet-fmt
  name: llvet fmt
  description: Tidy the layout of textual LLVM IR.
  entry: llvet fmt -w
  args: [--]
  language: system
  files: \.ll$
  require_serial: true
