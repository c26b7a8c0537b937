/* Finds the names that GUIDs are made from, and unpacks the probes of calls. */
#include "verify/lint/probe.h"

const char *const probe_argument_names[] = {"guid", "index", "attributes", "factor"};

const NamedMetadata *probe_descriptors(const Module *m) {
    return named_metadata_find(m, TEXT("llvm.pseudo_probe_desc"));
}

Text subprogram_name(const Module *m, const Node *subprogram) {
    Text name = md_text(m, node_operand(m, subprogram, DI_SUBPROGRAM_LINKAGE_NAME));
    return name.size ? name : md_text(m, node_operand(m, subprogram, DI_SUBPROGRAM_NAME));
}

Text probe_name(const Module *m, const Global *function) {
    const Node *subprogram =
        md_node_of(m, global_attachment(m, function, ATTACH_DBG), MD_SUBPROGRAM);
    return subprogram ? subprogram_name(m, subprogram) : name_text(m, function->name);
}

/* The fields of a discriminator that holds a probe. */
typedef struct {
    unsigned shift, width;
} BitField;

static const BitField MARKER = {0, 3}, INDEX = {3, 16}, SPLIT_INDEX = {3, 13}, PERCENT = {19, 7},
                      KIND = {26, 2}, IS_SPLIT = {28, 1};

static uint32_t field(uint32_t bits, BitField which) {
    return bits >> which.shift & ((1U << which.width) - 1);
}

CallProbe probe_of_location(const Module *m, Value location) {
    /* Smaller ones match the pattern by accident, as flow-sensitive discriminators do. */
    enum { LEAST = 256 };
    const Node *node = md_node_of(m, location, MD_LOCATION);
    const Node *scope =
        node ? md_node_of(m, node_operand(m, node, DI_LOCATION_SCOPE), MD_BLOCK_FILE) : NULL;
    uint32_t bits = scope ? (uint32_t)node_number(m, scope, DI_BLOCK_FILE_DISCRIMINATOR) : 0;
    bool is_marked = field(bits, MARKER) == field(UINT32_MAX, MARKER);
    if (!is_marked || bits < LEAST)
        return (CallProbe){0};
    return (CallProbe){bits, field(bits, field(bits, IS_SPLIT) ? SPLIT_INDEX : INDEX),
                       field(bits, PERCENT), field(bits, KIND)};
}

bool is_real_call(const Module *m, const Inst *inst) {
    const Global *callee = opcode_is_call(inst->opcode) ? call_callee(m, inst) : NULL;
    return opcode_is_call(inst->opcode) && !(callee && callee->flags & GLOBAL_RESERVED_NAME);
}
