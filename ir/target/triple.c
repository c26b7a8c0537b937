/* Parses a target triple, by the names in names.def. */
#include "ir/target/triple.h"

#include "ir/diagnostics/nearest.h"
#include "ir/language/release.h"

#include <ctype.h>

enum { LITTLE, BIG };

typedef struct {
    const char *names;
    Releases releases;
    Arch arch;
    uint8_t bits;
    bool is_big_endian, is_versioned;
} ArchRow;

static const ArchRow arch_rows[] = {
#define ARCH(names, releases, id, bits, order) {names, releases, ARCH_##id, bits, order, false},
#define VERSIONED_ARCH(names, releases, id, bits, order)                                           \
    {names, releases, ARCH_##id, bits, order, true},
#include "ir/target/names.def"
};

static const struct {
    const char *names;
    Releases releases;
    Vendor vendor;
} vendor_rows[] = {
#define VENDOR(names, releases, id) {names, releases, VENDOR_##id},
#include "ir/target/names.def"
};

static const struct {
    const char *prefixes;
    Releases releases;
    OperatingSystem os;
} system_rows[] = {
#define SYSTEM(prefixes, releases, id) {prefixes, releases, OS_##id},
#include "ir/target/names.def"
};

static const struct {
    const char *prefixes;
    Releases releases;
    Environment environment;
    Abi abi;
} environment_rows[] = {
#define ENVIRONMENT(prefixes, releases, id, abi) {prefixes, releases, ENVIRONMENT_##id, ABI_##abi},
#include "ir/target/names.def"
};

static const struct {
    const char *suffix;
    ObjectFormat format;
} format_rows[] = {
#define FORMAT(suffix, id) {suffix, OBJECT_##id},
#include "ir/target/names.def"
};

/* Drops the first of the words in `prefixes` that `text` starts with. */
static bool consume_any(Text *text, const char *prefixes) {
    for (Text rest = text_of(prefixes); rest.bytes;) {
        Text prefix = text_split(&rest, ' ');
        if (text->size >= prefix.size && text_equal((Text){text->bytes, prefix.size}, prefix)) {
            *text = text_drop(*text, prefix.size);
            return true;
        }
    }
    return false;
}

/* An Arm version is `v` and a digit, and `eb` may follow it. LLVM lets any one letter pass too. */
static bool read_arm_version(Triple *triple) {
    Text *version = &triple->subarch;
    if (triple->arch == ARCH_ARM && !triple->is_big_endian && text_ends_with(*version, "eb")) {
        triple->is_big_endian = true;
        version->size -= strlen("eb");
    }
    if (text_starts_with(triple->arch_name, "thumb") &&
        (text_starts_with(*version, "v2") || text_starts_with(*version, "v3")))
        return false;
    return version->size < 2 ||
           (version->bytes[0] == 'v' && isdigit((unsigned char)version->bytes[1]) &&
            !text_contains(*version, "eb"));
}

static Triple parse_arch(Text name, unsigned release) {
    for (const ArchRow *row = arch_rows; row < arch_rows + COUNT_OF(arch_rows); row++) {
        Text version = row->is_versioned ? name : TEXT("");
        if (!releases_include(row->releases, release) ||
            !(row->is_versioned ? consume_any(&version, row->names)
                                : text_is_among(name, row->names)))
            continue;
        Triple triple = {.arch = row->arch,
                         .arch_name = name,
                         .subarch = version,
                         .bits = row->bits,
                         .is_big_endian = row->is_big_endian,
                         .is_arm64ec = text_is(name, "arm64ec")};
        if (!triple_is_arm_or_aarch64(&triple) || read_arm_version(&triple))
            return triple;
        break;
    }
    return (Triple){.arch_name = name};
}

static Vendor parse_vendor(Text name, unsigned release) {
    for (size_t i = 0; i < COUNT_OF(vendor_rows); i++)
        if (releases_include(vendor_rows[i].releases, release) &&
            text_is_among(name, vendor_rows[i].names))
            return vendor_rows[i].vendor;
    return VENDOR_UNKNOWN;
}

/* Leaves the version in `name`. */
static OperatingSystem parse_os(Text *name, unsigned release) {
    for (size_t i = 0; i < COUNT_OF(system_rows); i++)
        if (releases_include(system_rows[i].releases, release) &&
            consume_any(name, system_rows[i].prefixes))
            return system_rows[i].os;
    return OS_UNKNOWN;
}

static OperatingSystem parse_normalized_os(Text name, unsigned release) {
    return consume_any(&name, "mingw cygwin") ? OS_WINDOWS : parse_os(&name, release);
}

static void parse_environment(Triple *triple, Text name, unsigned release) {
    for (size_t i = 0; i < COUNT_OF(environment_rows); i++) {
        if (releases_include(environment_rows[i].releases, release) &&
            consume_any(&name, environment_rows[i].prefixes)) {
            triple->environment = environment_rows[i].environment;
            triple->abi = environment_rows[i].abi;
            return;
        }
    }
}

static ObjectFormat format_of_system(OperatingSystem os) {
    if (os == OS_DARWIN)
        return OBJECT_MACHO;
    return os == OS_WINDOWS || os == OS_UEFI ? OBJECT_COFF : OBJECT_ELF;
}

static ObjectFormat powerpc_format(OperatingSystem os, unsigned release) {
    if (os == OS_AIX)
        return OBJECT_XCOFF;
    return os == OS_DARWIN && !release_has(release, FEATURE_POWERPC_DARWIN_ELF) ? OBJECT_MACHO
                                                                                : OBJECT_ELF;
}

static ObjectFormat default_format(const Triple *triple, OperatingSystem os, unsigned release) {
    enum { MIPS32_BITS = 32 };
    switch (triple->arch) {
    case ARCH_UNKNOWN:
    case ARCH_AIR:
    case ARCH_AARCH64:
    case ARCH_ARM:
    case ARCH_X86:
        return triple->is_big_endian ? OBJECT_ELF : format_of_system(os);
    case ARCH_MIPS:
        return os == OS_WINDOWS && triple->bits == MIPS32_BITS && !triple->is_big_endian &&
                       release_has(release, FEATURE_MIPS_COFF)
                   ? OBJECT_COFF
                   : OBJECT_ELF;
    case ARCH_POWERPC:
        return triple->is_big_endian ? powerpc_format(os, release) : OBJECT_ELF;
    case ARCH_SYSTEMZ:
        return os == OS_ZOS ? OBJECT_GOFF : OBJECT_ELF;
    case ARCH_DXIL:
        return OBJECT_DXCONTAINER;
    case ARCH_SPIRV:
    case ARCH_SPIRV_LOGICAL:
        return OBJECT_SPIRV;
    case ARCH_WASM:
        return OBJECT_WASM;
    default:
        return OBJECT_ELF;
    }
}

static ObjectFormat parse_format(const Triple *triple, OperatingSystem os, Text environment,
                                 unsigned release) {
    for (size_t i = 0; i < COUNT_OF(format_rows); i++)
        if (text_ends_with(environment, format_rows[i].suffix))
            return format_rows[i].format;
    return default_format(triple, os, release);
}

/* Takes the next part. `rest` is empty after the last. */
static Text take_part(Text *rest) {
    Text part = text_split(rest, '-');
    if (!rest->bytes)
        *rest = TEXT("");
    return part;
}

/* The last part counts, whatever its position. MinGW and Cygwin are also names of environments. */
static void normalize_environment(Triple *triple, Text rest, unsigned release) {
    Triple named = {.abi = triple->abi};
    while (rest.size) {
        Text part = take_part(&rest);
        if (text_starts_with(part, "mingw"))
            named.environment = ENVIRONMENT_GNU;
        else if (text_starts_with(part, "cygwin") || text_starts_with(part, "msys"))
            named.environment = ENVIRONMENT_CYGWIN;
        else
            parse_environment(&named, part, release);
    }
    triple->normalized_environment = named.environment;
    triple->normalized_abi = named.abi;
}

Triple triple_parse(Text text, unsigned release) {
    if (!text.size)
        return (Triple){0};
    Text rest = text;
    Triple triple = parse_arch(take_part(&rest), release);
    Text vendor = take_part(&rest), after_vendor = rest;
    Text system = take_part(&rest), version = system;
    triple.vendor = parse_vendor(vendor, release);
    triple.os = parse_os(&version, release);
    if (triple.os == OS_FIRMWARE && triple.vendor == VENDOR_APPLE)
        triple.os = OS_DARWIN;
    uint64_t major;
    if (text_take_number(&version, UINT32_MAX, &major))
        triple.os_version = (uint32_t)major;
    parse_environment(&triple, rest, release);
    if (triple.arch_name.size == text.size && text_starts_with(text, "mipsn32"))
        triple.abi = ABI_N32;
    triple.format = parse_format(&triple, triple.os, rest, release);

    triple.normalized_os = triple.os ? triple.os : parse_normalized_os(system, release);
    if (!triple.normalized_os) {
        triple.normalized_os = parse_normalized_os(vendor, release);
        rest = after_vendor;
    }
    triple.normalized_format = parse_format(&triple, triple.normalized_os, rest, release);
    normalize_environment(&triple, text, release);
    return triple;
}

/* As `riscv` and `riscv64gc` are for `riscv64`. */
static bool is_cut_or_extended(Text name, Text known) {
    size_t common = name.size < known.size ? name.size : known.size;
    if (!text_equal((Text){name.bytes, common}, (Text){known.bytes, common}))
        return false;
    if (name.size > known.size)
        return isdigit((unsigned char)known.bytes[common - 1]) && name.bytes[common] != '_';
    return strspn(known.bytes + common, "_0123456789") >= known.size - common;
}

Text triple_nearest_arch(Text name) {
    /* A short name that differs in a letter is another architecture, such as `sbf` beside `bpf`. */
    enum { SHORTEST = 3, SHORTEST_MISSPELT = 5, MOST_EDITS = 2 };
    if (text_is_among(name, "x64 x86"))
        return TEXT("x86_64");
    Nearest nearest = nearest_start(name);
    nearest.distance = name.size < SHORTEST_MISSPELT   ? 1
                       : name.size > SHORTEST_MISSPELT ? MOST_EDITS + 1
                                                       : MOST_EDITS;
    for (size_t i = 0; name.size >= SHORTEST && i < COUNT_OF(arch_rows); i++) {
        for (Text names = text_of(arch_rows[i].names); names.bytes;) {
            Text known = text_split(&names, ' ');
            if (is_cut_or_extended(name, known))
                return known;
            nearest_offer(&nearest, known);
        }
    }
    return nearest.best;
}
