/* Reads the target triple as far as the rules need it. */
#include "verify/module/triple.h"

typedef struct {
    Text architecture, system, environment;
} Triple;

static Text take_part(Text *rest) {
    return rest->bytes ? text_split(rest, '-') : TEXT("");
}

static bool is_windows(Text system) {
    return text_starts_with(system, "windows") || text_starts_with(system, "win32");
}

/* The names that normalising turns into "windows", or moves there from the vendor's place. */
static bool becomes_windows(Text part) {
    return is_windows(part) || text_starts_with(part, "mingw") || text_starts_with(part, "cygwin");
}

static Triple triple_of(const Module *m) {
    Text rest = string_get(m, m->triple);
    Triple triple = {.architecture = take_part(&rest)};
    bool is_normalised = dialect_has(m->dialect, FEATURE_NORMALISED_TRIPLE);
    Text vendor = take_part(&rest);
    triple.system = is_normalised && becomes_windows(vendor) ? vendor : take_part(&rest);
    if (is_normalised && becomes_windows(triple.system))
        triple.system = TEXT("windows");
    triple.environment = rest.bytes ? rest : TEXT("");
    return triple;
}

bool triple_is_amd_gpu(const Module *m) {
    Text architecture = triple_of(m).architecture;
    return text_is_among(architecture, "amdgcn r600") ||
           (text_starts_with(architecture, "amdgpu") &&
            dialect_has(m->dialect, FEATURE_AMDGPU_ARCHITECTURE));
}

static bool is_mips32_little_endian(Text architecture) {
    return text_starts_with(architecture, "mips") && text_ends_with(architecture, "el") &&
           !text_contains(architecture, "64") && !text_contains(architecture, "n32");
}

/* Whether the system decides the format. That holds for x86, for little-endian ARM and for any
 * architecture that LLVM does not know, so the list is of the others. */
static bool follows_system(Text architecture) {
    static const char *const others[] = {
        "aarch64_be", "amdgcn",       "amdgpu",  "amdil",   "arc",   "armeb",   "avr",
        "bpf",        "csky",         "dxil",    "hexagon", "hsail", "kalimba", "lanai",
        "loongarch",  "m68k",         "mips",    "msp430",  "nvptx", "powerpc", "ppc",
        "r600",       "renderscript", "riscv",   "s390",    "shave", "sparc",   "spir",
        "systemz",    "tce",          "thumbeb", "ve",      "wasm",  "xcore",   "xtensa"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (text_starts_with(architecture, others[i]))
            return false;
    return !text_ends_with(architecture, "eb");
}

bool triple_is_coff(const Module *m) {
    static const char *const other_formats[] = {"xcoff", "goff", "elf", "macho", "wasm", "spirv"};
    Triple triple = triple_of(m);
    for (size_t i = 0; i < COUNT_OF(other_formats); i++)
        if (text_ends_with(triple.environment, other_formats[i]))
            return false;
    if (text_ends_with(triple.environment, "coff"))
        return true;
    if (is_windows(triple.system))
        return follows_system(triple.architecture) || is_mips32_little_endian(triple.architecture);
    return text_starts_with(triple.system, "uefi") && follows_system(triple.architecture);
}
