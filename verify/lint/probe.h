/* How pseudo probes are encoded, for their lints and for `llvet probes`. See docs/probes.md. */
#ifndef VERIFY_LINT_PROBE_H
#define VERIFY_LINT_PROBE_H

#include "ir/module.h"

enum { DESCRIPTOR_GUID, DESCRIPTOR_HASH, DESCRIPTOR_NAME };
enum { PROBE_GUID, PROBE_INDEX, PROBE_ATTRIBUTES, PROBE_FACTOR, PROBE_ARGUMENT_COUNT };

extern const char *const probe_argument_names[PROBE_ARGUMENT_COUNT];

/* Its linkage name, or else its name. */
Text subprogram_name(const Module *m, const Node *subprogram);
/* The name that LLVM hashes: that of the function's subprogram, or without debug info its own. */
Text probe_name(const Module *m, const Global *function);
/* NULL if the module has none. */
const NamedMetadata *probe_descriptors(const Module *m);

typedef enum { PROBE_BLOCK, PROBE_INDIRECT_CALL, PROBE_DIRECT_CALL } ProbeKind;

typedef struct {
    uint32_t discriminator; /* 0 if there is no probe */
    uint32_t index, percent, kind;
} CallProbe;

/* The probe in the discriminator of a location's scope. */
CallProbe probe_of_location(const Module *m, Value location);

/* Whether the instruction calls anything but an intrinsic. */
bool is_real_call(const Module *m, const Inst *inst);

#endif
