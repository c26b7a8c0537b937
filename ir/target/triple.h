/* The target triple, parsed. */
#ifndef IR_TARGET_TRIPLE_H
#define IR_TARGET_TRIPLE_H

#include "ir/support/text.h"

/* A family of architectures. Its members differ in Triple.bits and Triple.is_big_endian. */
typedef enum {
    ARCH_UNKNOWN,
    ARCH_AARCH64,
    ARCH_AIR, /* Apple's GPUs, which LLVM itself does not know */
    ARCH_AMDGPU,
    ARCH_ARC,
    ARCH_ARM,
    ARCH_AVR,
    ARCH_BPF,
    ARCH_CSKY,
    ARCH_DXIL,
    ARCH_HEXAGON,
    ARCH_LANAI,
    ARCH_LOONGARCH,
    ARCH_M68K,
    ARCH_MIPS,
    ARCH_MSP430,
    ARCH_NVPTX,
    ARCH_POWERPC,
    ARCH_R600,
    ARCH_RISCV,
    ARCH_SPARC,
    ARCH_SPIR,
    ARCH_SPIRV,
    ARCH_SPIRV_LOGICAL,
    ARCH_SYSTEMZ,
    ARCH_TCE,
    ARCH_VE,
    ARCH_WASM,
    ARCH_X86,
    ARCH_XCORE,
    ARCH_XTENSA,
    ARCH_OTHER, /* here and below: LLVM knows the name, and nothing in llvet depends on it */
} Arch;

typedef enum { VENDOR_UNKNOWN, VENDOR_AMD, VENDOR_APPLE, VENDOR_INTEL } Vendor;

typedef enum {
    OS_UNKNOWN,
    OS_AIX,
    OS_AMDHSA,
    OS_DARWIN, /* any of Apple's systems */
    OS_EMSCRIPTEN,
    OS_FIRMWARE,
    OS_FREEBSD,
    OS_IAMCU,
    OS_LINUX,
    OS_LITEOS,
    OS_LV2,
    OS_NACL,
    OS_NETBSD,
    OS_OPENBSD,
    OS_UEFI,
    OS_WINDOWS,
    OS_ZOS,
    OS_OTHER,
} OperatingSystem;

/* The last part of a triple names a C library and an ABI at once, as `musleabihf` does. */
typedef enum {
    ENVIRONMENT_UNKNOWN,
    ENVIRONMENT_ANDROID,
    ENVIRONMENT_BARE, /* `eabi` and `eabihf` */
    ENVIRONMENT_CYGWIN,
    ENVIRONMENT_GNU,
    ENVIRONMENT_MSVC,
    ENVIRONMENT_MUSL,
    ENVIRONMENT_OTHER,
} Environment;

typedef enum { ABI_DEFAULT, ABI_EABI, ABI_EABIHF, ABI_ILP32, ABI_N32, ABI_X32 } Abi;

typedef enum {
    OBJECT_ELF,
    OBJECT_COFF,
    OBJECT_DXCONTAINER,
    OBJECT_GOFF,
    OBJECT_MACHO,
    OBJECT_SPIRV,
    OBJECT_WASM,
    OBJECT_XCOFF,
} ObjectFormat;

/* A zeroed one stands for no triple. */
typedef struct {
    Arch arch;
    Text arch_name; /* the first part, as it is written */
    Text subarch;   /* the version in that name: `v7em` of `thumbv7em`, `9.0a` of `amdgpu9.0a` */
    uint8_t bits;   /* of an address, unless the ABI says otherwise; 0 if there is no such width */
    bool is_big_endian, is_arm64ec;

    /* LLVM reads the other parts by position: `x86_64-linux-gnu` has the vendor `linux`. */
    Vendor vendor;
    OperatingSystem os;
    uint32_t os_version; /* the major one, or 0 */
    Environment environment;
    Abi abi;
    ObjectFormat format;

    /* What a compiler driver makes of it, which allows the vendor to be left out and takes
     * `mingw32` for Windows. This is the system that the program will run on. */
    OperatingSystem normalized_os;
    ObjectFormat normalized_format;
    Environment normalized_environment;
    Abi normalized_abi;
} Triple;

/* Reads any text as `release` does. The result holds slices of `text`. */
Triple triple_parse(Text text, unsigned release);

/* The known architecture that an unknown name is a near miss of, or an empty text. */
Text triple_nearest_arch(Text name);

static inline bool triple_is_x86_64(const Triple *triple) {
    return triple->arch == ARCH_X86 && triple->bits == 64; /* NOLINT(readability-magic-numbers) */
}

static inline bool triple_is_arm_or_aarch64(const Triple *triple) {
    return triple->arch == ARCH_ARM || triple->arch == ARCH_AARCH64;
}

#endif
