; Aliases and ifuncs.
@a = alias i8, ptr @b
@b = alias i8, ptr @a ; error[global]@16-21: the alias @b leads back to itself
; ----
@a = alias i8, ptr getelementptr (i8, ptr @g, i64 1) ; error[global]@16-52: the alias @a leads to @g, which is not defined in this module
@g = external global i8
; ----
@a = alias i8, ptr @b ; error[global]@16-21: the alias @a leads to @b, an alias that the linker may replace
@b = weak alias i8, ptr @g
@g = global i8 0
; ----
@a = alias i8, ptr null ; error[global]@16-23: the alias @a refers to null, expected a global or an expression
; ----
@a = available_externally alias i8, ptr @g ; error[global]@37-42: the alias @a refers to @g, expected a global that is
@g = global i8 0
; ----
@a = available_externally alias i8, ptr @g
@g = available_externally global i8 0
; ----
@a = extern_weak alias i8, ptr @g ; error[global]@6-16: the alias @a has extern_weak linkage, which is for declarations
@g = global i8 0
; ----
@i = ifunc void (), ptr @g ; error[global]@21-26: the resolver of the ifunc @i, @g, is not a function
@g = global i8 0
; ----
@i = ifunc void (), ptr @r ; error[global]@21-26: the resolver of the ifunc @i, @r, is not defined in this module
declare ptr @r()
; ----
@i = ifunc void (), ptr @r ; error[global]@21-26: the resolver of the ifunc @i, @r, does not return a pointer
define i8 @r() {
  ret i8 0
}
; ----
@i = ifunc void (), ptr @a
@a = alias ptr (), ptr @r
define ptr @r() {
  ret ptr null
}
; ----
@g = global i8 0
@a = alias void, ptr @g ; error[invalid-type]: an alias cannot have type void
; ----
@g = global i8 0
@a = alias i8, ptr @g, !kind !{} ; error[global]: an alias cannot have metadata attached
