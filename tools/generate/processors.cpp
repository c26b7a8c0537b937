// A plugin for opt that prints the processors and features of its back ends, for processors.py.
// The environment variable TRIPLES names one triple for each back end. The output has these lines:
//   target TRIPLE
//   feature NAME IMPLIED...
//   processor NAME IMPLIED...
// Compile it with -fno-access-control, because some releases have no accessors for the tables.
#include "llvm/Config/llvm-config.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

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

static void print_features(const MCSubtargetInfo &info, const FeatureBitArray &bits) {
    for (const auto &feature : info.ProcFeatures)
        if (bits.getAsBitset()[feature.Value])
            printf(" %s", NAME(feature));
    puts("");
}

static void print_processor(const MCSubtargetInfo &info, const char *name,
                            const SubtargetSubTypeKV &row) {
    printf("processor %s", name);
    print_features(info, row.Implies);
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
