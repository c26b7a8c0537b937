/* The entries that LLVM adds to an older data layout when it reads bitcode, and not text. */
#include "ir/transform/upgrade/upgrade.h"

typedef VECTOR(Text) Entries;

typedef enum {
    APPEND,         /* unless an entry starts with the key */
    APPEND_TO_SOME, /* the same, but not to an empty layout */
    PREPEND,        /* unless there is that very entry */
    REPLACE_LAST,   /* the key, if it is the last entry */
    REPLACE_INNER,  /* the key, if it is neither first nor last */
    AFTER_I64,      /* after "i64:64" */
    AFTER_POINTER,  /* after "p:32:32" */
    AFTER_FIRST,    /* unless an entry starts with the key */
    AFTER_MANGLING, /* and after "p:32:32", in a layout that starts with those */
    AFTER_INTEGERS, /* in a layout that starts with all its "m", "p" and "i" entries */
    BEFORE_STACK,   /* before "S128", or else at the end */
} Placement;

typedef enum {
    FOR_AMD_GPUS,
    FOR_AMDGCN,
    FOR_SPIR,
    FOR_X86,
    FOR_X86_WITH_I128,
    FOR_32_BIT_MSVC,
    FOR_ARM,
    FOR_AARCH64,
    FOR_RISCV64,
    FOR_LOONGARCH64,
    FOR_LATE_I128,
    FOR_AIX,
    FOR_SYSTEMZ,
} Targets;

#define MIXED_POINTERS "p270:32:32-p271:32:32-p272:64:64"

/* They apply in this order. */
static const struct {
    Targets targets;
    Placement placement;
    const char *key, *entry;
    Releases releases;
} upgrades[] = {
    {FOR_AMD_GPUS, APPEND, "G", "G1", SINCE(12)},
    {FOR_SPIR, APPEND, "G", "G1", SINCE(19)},
    {FOR_AMDGCN, APPEND, "ni", "ni:7", SINCE(17)},
    {FOR_AMDGCN, REPLACE_LAST, "ni:7", "ni:7:8", SINCE(17)},
    {FOR_AMDGCN, REPLACE_LAST, "ni:7:8", "ni:7:8:9", SINCE(18)},
    {FOR_AMDGCN, APPEND, "p7", "p7:160:256:256:32", SINCE(17)},
    {FOR_AMDGCN, APPEND, "p8", "p8:128:128", SINCE(17)},
    {FOR_AMDGCN, REPLACE_INNER, "p8:128:128", "p8:128:128:128:48", SINCE(21)},
    {FOR_AMDGCN, APPEND, "p9", "p9:192:256:256:32", SINCE(18)},
    {FOR_AMDGCN, APPEND, "p10", "p10:32:32", SINCE(24)},
    {FOR_AMDGCN, APPEND, "p11", "p11:32:32", SINCE(24)},
    {FOR_AMDGCN, APPEND, "p12", "p12:32:32", SINCE(24)},
    {FOR_AMDGCN, APPEND, "p13", "p13:32:32", SINCE(24)},
    {FOR_AMDGCN, APPEND, "p14", "p14:32:32", SINCE(24)},
    {FOR_AMDGCN, APPEND, "p15", "p15:32:32", SINCE(24)},
    {FOR_AMD_GPUS, PREPEND, "m:e", "m:e", SINCE(22)},
    {FOR_X86, AFTER_MANGLING, "p270:32:32", MIXED_POINTERS, SINCE(10)},
    {FOR_X86_WITH_I128, AFTER_INTEGERS, "i128:128", "i128:128", SINCE(18)},
    {FOR_32_BIT_MSVC, REPLACE_INNER, "f80:32", "f80:128", SINCE(14)},
    {FOR_ARM, AFTER_POINTER, "F", "Fi8", SINCE(24)},
    {FOR_AARCH64, APPEND_TO_SOME, "Fn32", "Fn32", SINCE(19)},
    {FOR_AARCH64, AFTER_MANGLING, "p270:32:32", MIXED_POINTERS, SINCE(20)},
    {FOR_RISCV64, REPLACE_INNER, "n64", "n32:64", SINCE(16)},
    {FOR_LOONGARCH64, REPLACE_INNER, "n64", "n32:64", SINCE(19)},
    {FOR_LATE_I128, AFTER_I64, "i128:128", "i128:128", SINCE(20)},
    {FOR_AIX, BEFORE_STACK, "f64:32:64", "f64:32:64", SINCE(22)},
    {FOR_SYSTEMZ, AFTER_FIRST, "S64", "S64", SINCE(23)},
};

static bool is_among(const Triple *triple, Targets targets, Text layout) {
    Arch arch = triple->arch;
    bool is_64_bit = triple->bits == 64;
    switch (targets) {
    case FOR_AMD_GPUS:
        return arch == ARCH_AMDGPU || arch == ARCH_R600;
    case FOR_AMDGCN:
        return arch == ARCH_AMDGPU;
    case FOR_SPIR:
        return arch == ARCH_SPIR || arch == ARCH_SPIRV;
    case FOR_X86:
        return arch == ARCH_X86;
    case FOR_X86_WITH_I128:
        return arch == ARCH_X86 && triple->os != OS_IAMCU;
    case FOR_32_BIT_MSVC:
        return arch == ARCH_X86 && !is_64_bit && triple->os == OS_WINDOWS &&
               (triple->environment == ENVIRONMENT_UNKNOWN ||
                triple->environment == ENVIRONMENT_MSVC);
    case FOR_ARM:
        return arch == ARCH_ARM && !text_starts_with(triple->arch_name, "thumb");
    case FOR_AARCH64:
        return arch == ARCH_AARCH64;
    case FOR_RISCV64:
        return arch == ARCH_RISCV && is_64_bit;
    case FOR_LOONGARCH64:
        return arch == ARCH_LOONGARCH && is_64_bit;
    case FOR_LATE_I128:
        return arch == ARCH_SPARC || arch == ARCH_WASM || (arch == ARCH_POWERPC && is_64_bit) ||
               (arch == ARCH_MIPS && is_64_bit && !text_contains(layout, "m:m"));
    case FOR_AIX:
        return arch == ARCH_POWERPC && triple->os == OS_AIX;
    default:
        return arch == ARCH_SYSTEMZ;
    }
}

/* The first entry that starts with `prefix`, or their count. */
static uint32_t find_entry(const Entries *entries, const char *prefix) {
    uint32_t index = 0;
    while (index < entries->count && !text_starts_with(entries->items[index], prefix))
        index++;
    return index;
}

static bool starts_with_any(const Entries *entries, uint32_t index, const char *letters) {
    Text entry = index < entries->count ? entries->items[index] : TEXT("");
    return text_consume_any(&entry, letters);
}

#define NOWHERE UINT32_MAX

static uint32_t after_mangling(const Entries *entries, unsigned release) {
    enum { FIRST_POINTER = 2 };
    if (entries->count <= FIRST_POINTER || !text_starts_with(entries->items[1], "m:"))
        return NOWHERE;
    uint32_t index = FIRST_POINTER;
    index += text_is(entries->items[index], "p:32:32") && index + 1 < entries->count;
    if (release_has(release, FEATURE_BITCODE_ANY_MIXED_POINTERS))
        return starts_with_any(entries, 0, "eE") ? index : NOWHERE;
    Text next = entries->items[index];
    return text_is(entries->items[0], "e") &&
                   (text_starts_with(next, "i64:") || text_starts_with(next, "f64:"))
               ? index
               : NOWHERE;
}

static uint32_t after_integers(const Entries *entries) {
    uint32_t index = 1;
    while (starts_with_any(entries, index, "mpi"))
        index++;
    for (uint32_t later = index; later < entries->count; later++)
        if (starts_with_any(entries, later, "mpi"))
            return NOWHERE;
    return text_is(entries->items[0], "e") ? index : NOWHERE;
}

static uint32_t place_of_new(const Entries *entries, Placement placement, unsigned release) {
    uint32_t before = find_entry(entries, placement == AFTER_I64 ? "i64:64" : "p:32:32");
    if (placement == APPEND || placement == PREPEND)
        return placement == APPEND ? entries->count : 0;
    if (!entries->count)
        return NOWHERE;
    switch (placement) {
    case APPEND_TO_SOME:
        return entries->count;
    case AFTER_I64:
    case AFTER_POINTER:
        return before < entries->count ? before + 1 : NOWHERE;
    case AFTER_FIRST:
        return 1;
    case AFTER_MANGLING:
        return after_mangling(entries, release);
    case AFTER_INTEGERS:
        return after_integers(entries);
    case BEFORE_STACK:
        return find_entry(entries, "S128");
    default:
        return NOWHERE;
    }
}

static void apply(Entries *entries, size_t row, unsigned release) {
    Placement placement = upgrades[row].placement;
    Text entry = text_of(upgrades[row].entry);
    uint32_t found = find_entry(entries, upgrades[row].key);
    if (found < entries->count) {
        bool is_last = found + 1 == entries->count;
        /* The entry for address space 8 is upgraded before the next one is added. */
        bool is_inner = found && (!is_last || upgrades[row].targets == FOR_AMDGCN);
        if (text_is(entries->items[found], upgrades[row].key) &&
            (placement == REPLACE_LAST ? is_last : placement == REPLACE_INNER && is_inner))
            entries->items[found] = entry;
        return;
    }
    uint32_t place = place_of_new(entries, placement, release);
    if (place == NOWHERE)
        return;
    vector_push(entries, entry);
    for (uint32_t i = entries->count - 1; i > place; i--)
        entries->items[i] = entries->items[i - 1];
    entries->items[place] = entry;
}

void upgrade_layout_of_bitcode(Module *m) {
    Text old = string_get(m, m->layout_string);
    Triple triple = triple_parse(string_get(m, m->triple), m->release);
    Entries entries = {0};
    for (Text rest = old; old.size && rest.bytes;) {
        Text entry = text_split(&rest, '-');
        vector_push(&entries, entry);
    }
    for (size_t row = 0; row < COUNT_OF(upgrades); row++)
        if (releases_include(upgrades[row].releases, m->release) &&
            is_among(&triple, upgrades[row].targets, old))
            apply(&entries, row, m->release);
    Buffer text = {0};
    for (uint32_t i = 0; i < entries.count; i++) {
        buffer_add(&text, i ? "-" : "");
        buffer_add_text(&text, entries.items[i]);
    }
    if (!text_equal(buffer_text(&text), old)) {
        Diagnostics none = {0};
        m->layout_string = string_intern_copy(m, buffer_text(&text));
        data_layout_free(&m->layout);
        m->layout = (DataLayout){0};
        data_layout_parse(m, string_get(m, m->layout_string), m->layout_loc, &none);
        diagnostics_free(&none);
        for (uint32_t i = 1; i < m->types.count; i++)
            m->types.items[i].size_bits = m->types.items[i].traits = 0;
    }
    buffer_free(&text);
    vector_free(&entries);
}

/* LLVM inserts the new entry right after these characters, even where they do not end an entry. */
const char *layout_entry_split_by_upgrade(const Module *m) {
    Text layout = string_get(m, m->layout_string);
    Triple triple = triple_parse(string_get(m, m->triple), m->release);
    for (size_t row = 0; row < COUNT_OF(upgrades); row++) {
        Placement placement = upgrades[row].placement;
        const char *longer = placement == AFTER_I64 ? "i64:64:" : "p:32:32:";
        if ((placement == AFTER_I64 || placement == AFTER_POINTER) &&
            releases_include(upgrades[row].releases, m->release) &&
            is_among(&triple, upgrades[row].targets, layout) &&
            !text_contains(layout, upgrades[row].key) && text_contains(layout, longer))
            return longer;
    }
    return NULL;
}
