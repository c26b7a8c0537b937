; Each aggregate has one canonical form.
@a = global [2 x i8] [i8 104, i8 10]
@b = global [2 x i16] [i16 0, i16 0]
@c = global { i8, ptr } { i8 undef, ptr undef }
@d = global <2 x i32> <i32 7, i32 7>
@e = global <{ i8, {} }> <{ i8 1, {} {} }>
@f = global [0 x i8] []
@g = global [2 x i8] [i8 poison, i8 undef]
