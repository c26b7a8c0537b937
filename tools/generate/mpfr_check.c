/* Stops the build if MPFR is not thread-safe. Literals are converted on many threads, and each sets
 * MPFR's range of exponents, which without thread-local storage they would share. */
#include <stdio.h>
#include <stdlib.h>

#include <mpfr.h>

int main(void) {
    if (mpfr_buildopt_tls_p())
        return EXIT_SUCCESS;
    fputs("make: this MPFR is not thread-safe; llvet needs one configured with "
          "--enable-thread-safe\n",
          stderr);
    return EXIT_FAILURE;
}
