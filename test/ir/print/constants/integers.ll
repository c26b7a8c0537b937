; A literal is cut to its type, and printed as a signed number.
@a = global i1 1
@b = global i8 255
@c = global i32 u0xFFFF
@d = global i32 s0x80
@e = global i128 -170141183460469231731687303715884105728
@f = global i65 36893488147419103231
