/* The module flags that choose an ABI. An older back end ignores them, and takes the ABI from the
 * triple or from an option of llc. */
#include "ir/transform/convert/target/target.h"

enum { BITS_64 = 64, FREEBSD_WITH_ELFV2 = 13 };

static bool is_apple_watch(const Triple *triple) {
    return text_is(triple->subarch, "v7k");
}

static const char *default_arm_abi(const Triple *triple) {
    bool is_eabi = triple->abi == ABI_EABI || triple->abi == ABI_EABIHF;
    if (triple->format == OBJECT_MACHO && is_apple_watch(triple))
        return "aapcs16";
    bool is_apcs = triple->format == OBJECT_MACHO
                       ? triple->os != OS_UNKNOWN && !text_contains(triple->subarch, "m")
                       : triple->os == OS_NETBSD;
    return is_apcs && !is_eabi ? "apcs-gnu" : "aapcs aapcs-linux aapcs-vfp";
}

static const char *default_powerpc_abi(const Triple *triple) {
    if (triple->bits != BITS_64 || triple->format != OBJECT_ELF)
        return NULL;
    bool is_newer_system = triple->os == OS_OPENBSD || triple->environment == ENVIRONMENT_MUSL ||
                           (triple->os == OS_FREEBSD &&
                            (!triple->os_version || triple->os_version >= FREEBSD_WITH_ELFV2));
    return !triple->is_big_endian || is_newer_system ? "elfv2" : "elfv1";
}

/* Each of the next three gives the values that the triple implies, or NULL if any will do. */

static const char *default_abi(const Triple *triple) {
    switch (triple->arch) {
    case ARCH_ARM:
        return default_arm_abi(triple);
    case ARCH_POWERPC:
        return default_powerpc_abi(triple);
    case ARCH_MIPS:
        return triple->abi == ABI_N32 ? "n32" : triple->bits == BITS_64 ? "n64" : "o32";
    default:
        return NULL;
    }
}

/* Other targets go by "use-soft-float" or by a feature. */
static const char *default_float_abi(const Triple *triple) {
    if (triple->arch != ARCH_ARM)
        return NULL;
    bool is_hard = triple->abi == ABI_EABIHF || triple->os == OS_WINDOWS ||
                   is_apple_watch(triple) ||
                   (triple->format == OBJECT_MACHO && text_is(triple->subarch, "v7em"));
    return is_hard ? "hard" : "soft";
}

static const char *default_exception_model(const Triple *triple) {
    if (triple->arch == ARCH_WASM)
        return "none emscripten";
    if (triple->format == OBJECT_COFF) {
        bool is_32_bit_mingw = triple->arch == ARCH_X86 && triple->bits != BITS_64 &&
                               triple->environment == ENVIRONMENT_GNU;
        return is_32_bit_mingw ? "dwarf" : "wineh";
    }
    if (triple->arch == ARCH_ARM && triple->os == OS_DARWIN)
        return is_apple_watch(triple) ? "dwarf" : "sjlj";
    bool has_ehabi =
        triple->arch == ARCH_ARM && triple->format == OBJECT_ELF && triple->os != OS_NETBSD;
    return has_ehabi ? "arm" : "dwarf";
}

bool asks_for_multivalue_abi(const Module *m) {
    return text_is(md_text(m, module_flag(m, "target-abi")), "experimental-mv");
}

/* The flag and the option of llc have the same name. */
static void require_default(Converter *c, const char *key, const char *defaults) {
    Text value = md_text(c->m, module_flag(c->m, key));
    if (!defaults || !value.size || text_is_among(value, defaults))
        return;
    Diagnostic *error =
        refuse_with(c, range_token(module_flag_loc(c->m, key)),
                    "LLVM %u ignores the module flag \"%s\", and this triple implies another value",
                    c->to, key);
    diagnostic_help(error, "remove the flag, and give its value to llc with the option -%s", key);
}

static bool has_exception_handling(Module *m) {
    FOR_FUNCTIONS (function, m)
        if (function->personality.id)
            return true;
    return false;
}

/* Version 0 means that pointers are not signed. An older back end would mark the object file. */
static void drop_unused_pauth_abi(Converter *c) {
    static const char platform[] = "aarch64-elf-pauthabi-platform",
                      version[] = "aarch64-elf-pauthabi-version";
    Value value = module_flag(c->m, version);
    if (!value.id || !constant_is_integer(c->m, value) || !constant_is_zero(c->m, value) ||
        !source_may_be_in(c, release_set_of(step_releases(STEP_UNUSED_PAUTH_ABI))))
        return;
    note_change(c, STEP_UNUSED_PAUTH_ABI, module_flag_loc(c->m, version));
    module_flag_remove(c->m, platform);
    module_flag_remove(c->m, version);
}

void convert_abi_flags(Converter *c) {
    const Triple *triple = &c->m->target;
    if (c->applies[STEP_UNUSED_PAUTH_ABI])
        drop_unused_pauth_abi(c);
    if (!triple->arch || !c->applies[STEP_ABI_FLAG] ||
        !source_may_be_in(c, release_set_of(step_releases(STEP_ABI_FLAG))))
        return;
    require_default(c, "target-abi", default_abi(triple));
    if (triple->arch == ARCH_WASM && !c->applies[STEP_MULTIVALUE]) /* or the feature chooses it */
        require_default(c, "target-abi", "mvp");
    require_default(c, "float-abi", default_float_abi(triple));
    if (has_exception_handling(c->m))
        require_default(c, "exception-model", default_exception_model(triple));
}
