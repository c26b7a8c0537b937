; differs: LLVM leaves out the definitions of %on_variable and %on_function, and cannot read its print
%on_variable = type { i8 }
%on_function = type { i16 }
%in_body = type { i32 }

@g = global i8 0, !note !{%on_variable zeroinitializer}

define void @f() !note !{%on_function poison} {
  %slot = alloca %in_body
  ret void
}
