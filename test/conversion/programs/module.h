/* A test program is one module whose names are all local. Many builds of it are linked into one
 * executable. Each build registers a table of its functions, and a test that calls such a table. */
#ifdef __cplusplus
extern "C" {
#endif
int printf(const char *format, ...);
void register_module(void (*test)(const void *table), const void *table);
#ifdef __cplusplus
}
#endif

#define REGISTER(test, table)                                                                      \
    __attribute__((constructor)) static void register_this_module(void) {                          \
        register_module(test, &table);                                                             \
    }
