/* The architecture that a module without a triple is plainly meant for. */
#include "ir/intrinsics/intrinsic.h"
#include "ir/target/target.h"
#include "ir/transform/convert/target/target.h"

static Arch arch_of_called_intrinsics(const Module *m) {
    Arch arch = ARCH_UNKNOWN;
    for (uint32_t i = 1; arch == ARCH_UNKNOWN && i < m->insts.count; i++) {
        IntrinsicId intrinsic = {inst_intrinsic(m, &m->insts.items[i])};
        if (intrinsic.id)
            arch = arch_of_intrinsic(intrinsic_name(intrinsic));
    }
    return arch;
}

/* A convention that belongs to one target is named after it. */
static Arch arch_of_convention(uint32_t convention) {
    static const struct {
        const char *prefix;
        Arch arch;
    } rows[] = {{"aarch64_", ARCH_AARCH64}, {"amdgpu_", ARCH_AMDGPU}, {"arm_", ARCH_ARM},
                {"avr_", ARCH_AVR},         {"ptx_", ARCH_NVPTX},     {"riscv_", ARCH_RISCV},
                {"x86_", ARCH_X86}};
    Words words = vocabulary_words(WORDS_CC);
    for (const Word *word = words.items; convention && word < words.items + words.count; word++)
        for (size_t i = 0; word->value == convention && i < COUNT_OF(rows); i++)
            if (text_starts_with(text_of(word->spelling), rows[i].prefix))
                return rows[i].arch;
    return ARCH_UNKNOWN;
}

/* Unknown if two functions disagree. */
static Arch arch_of_conventions(Module *m) {
    Arch found = ARCH_UNKNOWN;
    FOR_FUNCTIONS (function, m) {
        Arch arch = arch_of_convention(function->convention);
        if (arch && found && arch != found)
            return ARCH_UNKNOWN;
        found = arch ? arch : found;
    }
    return found;
}

typedef struct {
    Text processor, features;
} Settings;

static uint32_t count_known_names(const BackEnd *back_end, Settings settings) {
    uint32_t count = !text_is(settings.processor, "generic") &&
                     back_end_find(&back_end->processors, settings.processor);
    for (Text rest = settings.features; rest.size;) {
        Text entry = text_split(&rest, ',');
        count += entry.size && back_end_find(&back_end->features, text_drop(entry, 1));
    }
    return count;
}

/* The one back end that knows the most of the module's processors and features. */
static Arch arch_of_names(Module *m) {
    VECTOR(Settings) all = {0};
    Map seen = {0};
    FOR_FUNCTIONS (function, m) {
        if ((*map_at(&seen, global_attrs(m, function).id))++)
            continue;
        Settings settings = {function_string(m, function, "target-cpu"),
                             function_string(m, function, "target-features")};
        if (settings.processor.size || settings.features.size)
            vector_push(&all, settings);
    }
    Arch best = ARCH_UNKNOWN;
    uint64_t most = 0;
    for (Arch arch = ARCH_UNKNOWN + 1; all.count && arch < ARCH_OTHER; arch++) {
        BackEnd back_end = back_end_load(arch);
        uint64_t count = 0;
        for (uint32_t i = 0; i < all.count; i++)
            count += count_known_names(&back_end, all.items[i]);
        back_end_free(&back_end);
        if (count >= most)
            best = count > most ? arch : ARCH_UNKNOWN;
        most = MAX(most, count);
    }
    vector_free(&all);
    map_free(&seen);
    return best;
}

void find_implied_arch(Converter *c) {
    c->arch = c->m->target.arch;
    if (c->m->triple.id)
        return;
    c->arch = arch_of_called_intrinsics(c->m);
    if (!c->arch)
        c->arch = arch_of_conventions(c->m);
    if (!c->arch)
        c->arch = arch_of_names(c->m);
}
