// A plugin for opt that prints the processors and features of its back ends, for processors.py.
// The environment variable TRIPLES names one triple for each back end. The output has these lines:
//   target TRIPLE
//   feature NAME IMPLIED...
//   processor NAME IMPLIED...
// Compile it with -fno-access-control, because some releases have no accessors for the tables.
#include "llvm/Config/llvm-config.h"
#include "llvm/MC/MCSubtargetInfo.h"
#if LLVM_VERSION_MAJOR >= 14
#include "llvm/MC/TargetRegistry.h"
#else
#include "llvm/Support/TargetRegistry.h"
#endif

#include <cstdio>
#include <cstdlib>
#include <cstring>

using namespace llvm;

#if LLVM_VERSION_MAJOR >= 23
#define NAME(row) (row).key()
#else
#define NAME(row) (row).Key
#endif
#if LLVM_VERSION_MAJOR >= 22
#define TRIPLE(text) Triple(text)
#else
#define TRIPLE(text) std::string(text)
#endif
#if LLVM_VERSION_MAJOR >= 9
#define HAS(bits, feature) (bits).getAsBitset()[(feature).Value]
#define FEATURES_OF(processor) (processor).Implies
#else
#define HAS(bits, feature) ((bits) & (feature).Value).any()
#define FEATURES_OF(processor) (processor).Value
#endif

template <typename Bits> static void print_features(const MCSubtargetInfo &info, const Bits &bits) {
    for (const auto &feature : info.ProcFeatures)
        if (HAS(bits, feature))
            printf(" %s", NAME(feature));
    puts("");
}

template <typename Row>
static void print_processor(const MCSubtargetInfo &info, const char *name, const Row &row) {
    printf("processor %s", name);
    print_features(info, FEATURES_OF(row));
}

static void print_target(const char *triple) {
    std::string error;
    const Target *target = TargetRegistry::lookupTarget(TRIPLE(triple), error);
    if (!target)
        return;
    const MCSubtargetInfo &info = *target->createMCSubtargetInfo(TRIPLE(triple), "", "");
    printf("target %s\n", triple);
    for (const auto &feature : info.ProcFeatures) {
        printf("feature %s", NAME(feature));
        print_features(info, feature.Implies);
    }
    for (const auto &row : info.ProcDesc)
        print_processor(info, NAME(row), row);
#if LLVM_VERSION_MAJOR >= 24
    for (const auto &alias : info.ProcAliases)
        print_processor(info, alias.key(), info.ProcDesc[alias.SubTypeIdx]);
#endif
}

__attribute__((constructor)) static void print_targets() {
    for (char *triple = strtok(getenv("TRIPLES"), " "); triple; triple = strtok(nullptr, " "))
        print_target(triple);
    fflush(stdout);
    _Exit(0);
}
