/* Calls the C library with floats, variable arguments and small structs. */
#include <arpa/inet.h>
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments) {
    char *copy = strdup(arguments[0]), *text = malloc(64);
    div_t parts = div(count + 16, 5);
    float complex turned = cexpf(I * (float)count);
    struct in_addr address = {htonl(0x7F000001U)};
    snprintf(text, 64, "%.2f %.2f", pow(count + 1.0, 0.3), atof("2.5"));
    printf("%s %d %f %s\n", text, parts.rem, crealf(turned) * cos(count), inet_ntoa(address));
    int status = strchr(text, ' ') && strrchr(copy, 0) ? 0 : 1;
    free(text);
    free(copy);
    return status;
}
