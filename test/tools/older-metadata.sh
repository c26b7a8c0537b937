# A DWARF number is printed as the word that the target release has for it, if it has one.
module='!n = !{!0, !1}
!0 = !DISubroutineType(cc: 199, types: null)
!1 = !DIFile(filename: "a", directory: "", source: "")'

llvet 0 print --to=20 - <<<"$module"
out_has 'cc: DW_CC_LLVM_OpenCLKernel, types: null)'
out_has '!DIFile(filename: "a", directory: "")'

llvet 0 print --to=22 - <<<"$module"
out_has 'cc: DW_CC_LLVM_DeviceKernel, types: null)'
out_has 'directory: "", source: "")'
