/* Calls libiberty's demanglers. */
#include "ir/support/text.h"

#include "ir/support/memory.h"

#include <ctype.h>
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

/* The distance of D's back reference: digits of base 26, of which the last is in lower case. */
static size_t read_distance(const char *digits, size_t most) {
    enum { BASE = 26 };
    size_t distance = 0;
    for (; isupper((unsigned char)*digits) && distance <= most; digits++)
        distance = BASE * distance + (size_t)(*digits - 'A');
    distance = BASE * distance + (size_t)(*digits - 'a');
    return islower((unsigned char)*digits) && distance <= most ? distance : 0;
}

/* D's demangler cannot be stopped, so this estimates its work from above. A reference to a type
 * repeats at most all from that type to itself. A reference to a digit repeats one identifier. */
static bool is_affordable_in_d(const char *symbol, size_t size) {
    enum { MOST_BYTES = 1 << 20, DECIMAL = 10 };
    uint32_t expanded[LONGEST_NAME + 1]; /* by offset: the size of all before it */
    expanded[0] = 0;
    for (size_t i = 0; i < size; i++) {
        size_t target = i - (symbol[i] == 'Q' ? read_distance(symbol + i + 1, i) : 0);
        size_t repeated = target < i && isdigit((unsigned char)symbol[target])
                              ? MIN(strtoul(symbol + target, NULL, DECIMAL), size)
                              : expanded[i] - expanded[target];
        expanded[i + 1] = expanded[i] + 1 + (uint32_t)repeated;
        if (expanded[i + 1] > MOST_BYTES)
            return false;
    }
    return true;
}

static bool demangle_d(DemangledName *name, const char *symbol) {
    size_t size = strlen(symbol);
    if (strncmp(symbol, "_D", 2) != 0 || size > LONGEST_NAME || !is_affordable_in_d(symbol, size))
        return false;
    char *whole = dlang_demangle(symbol, DMGL_DLANG);
    name->size = whole && strlen(whole) <= LONGEST_NAME ? strlen(whole) : 0;
    if (name->size)
        memcpy(name->bytes, whole, name->size);
    free(whole);
    return name->size;
}

bool demangle(Buffer *out, Text symbol) {
    Buffer string = {0};
    /* LLVM's mark for a final name, which on Mach-O has one more underscore. */
    Text bare = symbol;
    if (text_consume(&bare, "\1") && text_starts_with(bare, "__"))
        bare = text_drop(bare, 1);
    buffer_add_text(&string, bare);
    DemangledName name = {.size = 0};
    bool is_mangled = demangle_rust_or_cxx(&name, buffer_string(&string)) ||
                      demangle_d(&name, buffer_string(&string));
    buffer_add_text(out, is_mangled ? (Text){name.bytes, name.size} : symbol);
    buffer_free(&string);
    return is_mangled;
}
