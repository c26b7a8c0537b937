# Both hooks run the llvet that is installed on the machine.
- id: llvet
  name: llvet check
  description: Verify and lint textual LLVM IR.
  entry: llvet check
  language: system
  files: \.ll$
  require_serial: true
- id: llvet-fmt
  name: llvet fmt
  description: Tidy the layout of textual LLVM IR.
  entry: llvet fmt -w
  language: system
  files: \.ll$
  require_serial: true
