/* `program CALLER CALLEE` runs the test of one linked module on the functions of another. */
#include "module.h"

int atoi(const char *text);

static struct {
    void (*test)(const void *table);
    const void *table;
} modules[32];
static int count;

void register_module(void (*test)(const void *table), const void *table) {
    modules[count].test = test;
    modules[count++].table = table;
}

int main(int argc, char **argv) {
    for (int i = 1; i + 1 < argc; i += 2)
        modules[atoi(argv[i])].test(modules[atoi(argv[i + 1])].table);
    return 0;
}
