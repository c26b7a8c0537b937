; The operations of a !DIExpression.
!n = !{!0}
!0 = !{!1}
!1 = !DIExpression(DW_OP_LLVM_fragment, 0, 8, DW_OP_deref) ; error[debug-info]: must be the last
; ----
!n = !{!0}
!0 = !{!1}
!1 = !DIExpression(DW_OP_stack_value, DW_OP_deref) ; error[debug-info]: may be followed only
; ----
!n = !{!0}
!0 = !{!1}
!1 = !DIExpression(DW_OP_deref, DW_OP_LLVM_entry_value, 1) ; error[debug-info]: must be the first
; ----
!n = !{!0}
!0 = !{!1}
!1 = !DIExpression(DW_OP_LLVM_entry_value, 2) ; error[debug-info]: the argument 1
; ----
!n = !{!0}
!0 = !{!1}
!1 = !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_entry_value, 1)
; ----
!n = !{!0}
!0 = !{!1}
!1 = !DIExpression(DW_OP_breg3, 8, DW_OP_nop)
