define void @f(ptr %p, i8 %x, <2 x i8> %v, {i8} %s) {
  %a = add ptr %p, %p ; error[type-mismatch]: expected an integer type
  %b = and float 1.0, 2.0 ; error[type-mismatch]: expected an integer type
  %c = bitcast {i8} %s to i8 ; error[type-mismatch]: cannot cast { i8 } to i8
  %d = zext i8 %x to i8 ; error[type-mismatch]: cannot cast i8 to i8
  %e = zext i8 %x to <2 x i16> ; error[type-mismatch]: cannot cast i8 to <2 x i16>
  %f = select i1 true, i8 %x, i16 0 ; error[type-mismatch]: the last operand
  %g = select i1 true, token none, token none ; error[type-mismatch]: a type other than a token
  %h = extractelement <2 x i8> %v, ptr %p ; error[type-mismatch]: the index
  %i = insertelement i8 %x, i8 %x, i32 0 ; error[type-mismatch]: expected a vector
  %j = shufflevector <2 x i8> %v, <1 x i8> poison, <1 x i32> poison ; error[type-mismatch]: the second operand
  %k = shufflevector <2 x i8> %v, <2 x i8> %v, <1 x i8> poison ; error[type-mismatch]: a fixed vector of i32
  ret void
}
