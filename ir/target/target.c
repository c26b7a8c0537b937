/* Looks a triple up in the table of targets. */
#include "ir/target/target.h"

#include "ir/language/release.h"

/* The properties of a triple that the rows of targets.def ask for. */
enum {
    BITS_32 = 1 << 0,
    BITS_64 = 1 << 1,
    BIG = 1 << 2, /* endian */

    COFF = 1 << 3,
    GOFF = 1 << 4,
    MACHO = 1 << 5,
    XCOFF = 1 << 6,
    WINDOWS_COFF = 1 << 7, /* COFF on Windows or UEFI */

    AIX = 1 << 8,
    DARWIN = 1 << 9,
    EMSCRIPTEN = 1 << 10,
    IAMCU = 1 << 11,
    LINUX = 1 << 12,
    LV2 = 1 << 13,
    NACL = 1 << 14,
    NETBSD = 1 << 15,
    WINDOWS = 1 << 16,
    ZOS = 1 << 17,

    AMD_HSA = 1 << 18,
    INTEL = 1 << 19,
    MSVC = 1 << 20,

    ILP32 = 1 << 21,
    N32 = 1 << 22,
    X32 = 1 << 23,
    APCS = 1 << 24,        /* Arm's ABI before the EABI */
    AAPCS16 = 1 << 25,     /* that of watchOS */
    DESCRIPTORS = 1 << 26, /* on PowerPC, a function pointer points to a descriptor */

    ANDROID = 1 << 27,
    CYGWIN = 1 << 28,
    GNU = 1 << 29,
    MUSL = 1 << 30, /* also OpenHarmony */

};

typedef uint32_t Properties;

typedef struct {
    Arch arch;
    Releases releases;
    const char *text;
    Properties all, any, none;
} LayoutRow;

typedef struct {
    Arch arch;
    TypeKind type;
    Properties all, any, none;
} LongDoubleRow;

#define ROW_HOLDS(row, triple, has)                                                                \
    ((row)->arch == (triple)->arch && ((has) & (row)->all) == (row)->all &&                        \
     (!(row)->any || (has) & (row)->any) && !((has) & (row)->none))

static const LayoutRow layout_rows[] = {
#define LAYOUT(id, when, ...) {.arch = ARCH_##id, .releases = when, .text = __VA_ARGS__},
#define LONG_DOUBLE(...)
#include "ir/target/targets.def"
#undef LAYOUT
#undef LONG_DOUBLE
};

static const LongDoubleRow long_double_rows[] = {
#define LAYOUT(...)
#define LONG_DOUBLE(id, ...) {.arch = ARCH_##id, .type = TYPE_##__VA_ARGS__},
#include "ir/target/targets.def"
};

static Properties arm_abi(const Triple *triple) {
    if (triple->format != OBJECT_MACHO)
        return triple->os == OS_NETBSD && triple->abi != ABI_EABI && triple->abi != ABI_EABIHF
                   ? APCS
                   : 0;
    if (triple->os == OS_UNKNOWN ||
        (triple->environment == ENVIRONMENT_BARE && triple->abi == ABI_EABI) ||
        text_is_among(triple->subarch, "v6m v6sm v7m v7em v8m.base v8m.main v8.1m.main"))
        return 0;
    return text_is(triple->subarch, "v7k") ? AAPCS16 : APCS;
}

/* Whether 64-bit, big-endian PowerPC would have the second version of its ELF ABI here. */
static bool has_elf_v2(const Triple *triple, unsigned release) {
    enum { FIRST_FREEBSD = 13 };
    if (triple->environment == ENVIRONMENT_MUSL || triple->os == OS_LITEOS ||
        triple->os == OS_OPENBSD)
        return true;
    return triple->os == OS_FREEBSD &&
           (!triple->os_version || triple->os_version >= FIRST_FREEBSD ||
            !release_has(release, FEATURE_FREEBSD_ELF_V1));
}

static Properties only_if(bool condition, Properties properties) {
    return condition ? properties : 0;
}

static Properties properties_of(const Triple *triple, unsigned release) {
    enum { NARROW = 32, WIDE = 64 };
    static const Properties of_format[OBJECT_XCOFF + 1] = {
        [OBJECT_COFF] = COFF, [OBJECT_GOFF] = GOFF, [OBJECT_MACHO] = MACHO, [OBJECT_XCOFF] = XCOFF};
    static const Properties of_os[OS_OTHER + 1] = {
        [OS_AIX] = AIX,     [OS_DARWIN] = DARWIN, [OS_EMSCRIPTEN] = EMSCRIPTEN,
        [OS_IAMCU] = IAMCU, [OS_LINUX] = LINUX,   [OS_LV2] = LV2,
        [OS_NACL] = NACL,   [OS_NETBSD] = NETBSD, [OS_WINDOWS] = WINDOWS,
        [OS_ZOS] = ZOS};
    static const Properties of_abi[ABI_X32 + 1] = {
        [ABI_ILP32] = ILP32, [ABI_N32] = N32, [ABI_X32] = X32};
    static const Properties of_environment[ENVIRONMENT_OTHER + 1] = {[ENVIRONMENT_ANDROID] =
                                                                         ANDROID,
                                                                     [ENVIRONMENT_CYGWIN] = CYGWIN,
                                                                     [ENVIRONMENT_GNU] = GNU,
                                                                     [ENVIRONMENT_MUSL] = MUSL};
    bool is_windows = triple->os == OS_WINDOWS;
    bool is_msvc =
        triple->environment == ENVIRONMENT_MSVC || triple->environment == ENVIRONMENT_UNKNOWN;
    return of_format[triple->format] | of_os[triple->os] | of_abi[triple->abi] | arm_abi(triple) |
           only_if(triple->bits == NARROW, BITS_32) | only_if(triple->bits == WIDE, BITS_64) |
           only_if(triple->is_big_endian, BIG) |
           only_if(triple->format == OBJECT_COFF && (is_windows || triple->os == OS_UEFI),
                   WINDOWS_COFF) |
           only_if(is_windows && is_msvc, MSVC) | of_environment[triple->environment] |
           only_if(triple->vendor == VENDOR_AMD && triple->os == OS_AMDHSA, AMD_HSA) |
           only_if(triple->vendor == VENDOR_INTEL, INTEL) |
           only_if(triple->os == OS_AIX || (triple->bits == WIDE && triple->is_big_endian &&
                                            !has_elf_v2(triple, release)),
                   DESCRIPTORS);
}

Buffer target_data_layout(const Triple *triple, unsigned release) {
    Properties has = properties_of(triple, release);
    Buffer layout = {0};
    for (const LayoutRow *row = layout_rows; row < layout_rows + COUNT_OF(layout_rows); row++) {
        if (!ROW_HOLDS(row, triple, has) || !releases_include(row->releases, release))
            continue;
        buffer_add(&layout, layout.size ? "-" : "");
        buffer_add(&layout, row->text);
    }
    return layout;
}

bool target_has_c_library(const Triple *triple) {
    static const bool lacks_it[ARCH_OTHER + 1] = {
        [ARCH_AIR] = true,  [ARCH_AMDGPU] = true, [ARCH_AVR] = true,          [ARCH_BPF] = true,
        [ARCH_DXIL] = true, [ARCH_MSP430] = true, [ARCH_NVPTX] = true,        [ARCH_R600] = true,
        [ARCH_SPIR] = true, [ARCH_SPIRV] = true,  [ARCH_SPIRV_LOGICAL] = true};
    return !lacks_it[triple->arch];
}

static TypeId long_double_of(const Triple *triple, Properties has) {
    for (size_t i = 0; i < COUNT_OF(long_double_rows); i++)
        if (ROW_HOLDS(&long_double_rows[i], triple, has))
            return (TypeId){long_double_rows[i].type};
    return NO_TYPE;
}

CTypes target_c_types(const Triple *triple) {
    enum { SHORT = 16, NARROW = 32 };
    if (triple->arch == ARCH_AVR || triple->arch == ARCH_MSP430)
        return (CTypes){SHORT, NARROW, .pointer_bits = SHORT};
    /* With gnu_ilp32, clang and the back end disagree on the width of a pointer. */
    if (triple->arch == ARCH_UNKNOWN || triple->arch == ARCH_OTHER ||
        triple->normalized_abi == ABI_ILP32 || !target_has_c_library(triple))
        return (CTypes){0};
    Triple normal = *triple;
    normal.os = triple->normalized_os;
    normal.format = triple->normalized_format;
    normal.environment = triple->normalized_environment;
    normal.abi = triple->normalized_abi;
    Properties has = properties_of(&normal, RELEASE_NEWEST);
    uint8_t pointer_bits = has & (N32 | X32 | LV2 | NACL) ? NARROW : triple->bits;
    bool is_llp64 = (has & WINDOWS || normal.os == OS_UEFI) && !(has & CYGWIN);
    return (CTypes){NARROW, is_llp64 ? NARROW : pointer_bits, pointer_bits,
                    long_double_of(triple, has),
                    triple->arch == ARCH_MIPS || triple->arch == ARCH_SPARC};
}

/* The two spellings of PowerPC's formats of `long double`. LLVM takes any other value for the
 * first. */
static const struct {
    const char *abi, *type;
} formats[] = {{"doubledouble", "ppc_fp128"}, {"ieeequad", "fp128"}, {"ieeedouble", "double"}};

bool flag_gives_long_double(const Module *m, Value float_abi) {
    Text text = md_text(m, float_abi);
    return m->target.arch == ARCH_POWERPC && !text_is(text, "soft") && !text_is(text, "hard");
}

const char *long_double_type_of_abi(Text float_abi) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (text_is(float_abi, formats[i].abi))
            return formats[i].type;
    return formats[0].type;
}

const char *long_double_abi_of_type(const Module *m, Text type) {
    for (size_t i = 0; i < COUNT_OF(formats) && m->target.arch == ARCH_POWERPC; i++)
        if (text_is(type, formats[i].type))
            return formats[i].abi;
    return NULL;
}

Arch arch_of_intrinsic(Text name) {
    static const struct {
        const char *prefix;
        Arch arch;
    } rows[] = {
        {"aarch64", ARCH_AARCH64},
        {"amdgcn", ARCH_AMDGPU},
        {"arm", ARCH_ARM},
        {"bpf", ARCH_BPF},
        {"dx", ARCH_DXIL},
        {"hexagon", ARCH_HEXAGON},
        {"loongarch", ARCH_LOONGARCH},
        {"mips", ARCH_MIPS},
        {"nvvm", ARCH_NVPTX},
        {"ppc", ARCH_POWERPC},
        {"r600", ARCH_AMDGPU},
        {"riscv", ARCH_RISCV},
        {"s390", ARCH_SYSTEMZ},
        {"spv", ARCH_SPIRV},
        {"ve", ARCH_VE},
        {"wasm", ARCH_WASM},
        {"x86", ARCH_X86},
        {"xcore", ARCH_XCORE},
    };
    Text prefix = text_split(&name, '.');
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (text_is(prefix, rows[i].prefix))
            return rows[i].arch;
    return ARCH_UNKNOWN;
}
