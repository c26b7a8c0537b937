#include "verify/verify.h"
void verify_module(const Module *m, unsigned threads, Diagnostics *diagnostics) {(void)m;(void)threads;(void)diagnostics;}
