/* Calls libiberty's demanglers. */
#include "ir/support/text.h"

#include <libiberty/demangle.h>
#include <setjmp.h>
#include <stdlib.h>

/* Back references let a short symbol stand for a name of any length. The callbacks' demanglers
 * work on the stack, so they can be left by a jump once the name is this long. */
enum { LONGEST_NAME = 4096 };

typedef struct {
    char bytes[LONGEST_NAME];
    size_t size;
    jmp_buf when_full;
} DemangledName;

static void add_piece(const char *piece, size_t size, void *context) {
    DemangledName *name = context;
    if (size > LONGEST_NAME - name->size)
        longjmp(name->when_full, 1);
    memcpy(name->bytes + name->size, piece, size);
    name->size += size;
}

/* Rust's older symbols are valid in C++ too, so Rust comes first. */
static bool demangle_rust_or_cxx(DemangledName *name, const char *symbol) {
    if (setjmp(name->when_full))
        return false;
    if (rust_demangle_callback(symbol, DMGL_NO_OPTS, add_piece, name))
        return true;
    name->size = 0;
    return cplus_demangle_v3_callback(symbol, DMGL_PARAMS | DMGL_ANSI, add_piece, name);
}

bool demangle(Buffer *out, Text symbol) {
    Buffer string = {0};
    /* LLVM's mark for a final name, which on Mach-O has one more underscore. */
    Text bare = symbol;
    if (text_consume(&bare, "\1") && text_starts_with(bare, "__"))
        bare = text_drop(bare, 1);
    buffer_add_text(&string, bare);
    DemangledName name = {.size = 0};
    bool is_mangled = demangle_rust_or_cxx(&name, buffer_string(&string));
    char *in_d = is_mangled ? NULL : dlang_demangle(buffer_string(&string), DMGL_DLANG);
    buffer_add_text(out, is_mangled ? (Text){name.bytes, name.size}
                         : in_d     ? text_of(in_d)
                                    : symbol);
    is_mangled |= in_d != NULL;
    free(in_d);
    buffer_free(&string);
    return is_mangled;
}
