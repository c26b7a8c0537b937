; differs: LLVM 22 cannot read these literals, and llvet prints them so that it can.
@a = global { float, half, fp128, double } { float 0.1, half 0.1, fp128 1.0, double +inf }
