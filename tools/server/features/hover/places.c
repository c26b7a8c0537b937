/* Where an instruction comes from: its place in the source program, and its pseudo probe. */
#include "tools/server/features/hover/facts.h"

#include "tools/probes/inventory.h"

#include <inttypes.h>

/* In a module with errors, a chain of scopes or of inlined calls may run in a circle. */
enum { LONGEST_CHAIN = 256, FULL_PERCENT = 100 };
enum { DESCRIPTOR_GUID, DESCRIPTOR_HASH, DESCRIPTOR_NAME };

static const Node *subprogram_of(const Module *m, const Node *node) {
    for (unsigned i = 0; node && node->kind != MD_SUBPROGRAM && i < LONGEST_CHAIN; i++)
        node = value_node(m, node_scope(m, node));
    return node && node->kind == MD_SUBPROGRAM ? node : NULL;
}

static Text field_text(const Module *m, const Node *node, uint32_t field) {
    return node ? md_text(m, node_operand(m, node, field)) : TEXT("");
}

/* Up to the end of its first line, so that it stays within the comment. */
static void add_words(Buffer *out, Text words) {
    buffer_add_text(out, words.size ? text_split(&words, '\n') : TEXT("?"));
}

static Text file_name(const Module *m, const Node *scope) {
    static const uint8_t fields[NODE_KIND_COUNT] = {[MD_SUBPROGRAM] = DI_SUBPROGRAM_FILE + 1,
                                                    [MD_LEXICAL_BLOCK] = DI_LEXICAL_BLOCK_FILE + 1,
                                                    [MD_BLOCK_FILE] = DI_BLOCK_FILE_FILE + 1};
    Value file =
        scope && fields[scope->kind] ? node_operand(m, scope, fields[scope->kind] - 1U) : NO_VALUE;
    return field_text(m, md_node_of(m, file, MD_FILE), DI_FILE_FILENAME);
}

static void add_location(Buffer *out, const Module *m, const Node *location) {
    const Node *scope = value_node(m, node_operand(m, location, DI_LOCATION_SCOPE));
    add_words(out, file_name(m, scope));
    buffer_format(out, ":%" PRIu64 ":%" PRIu64 " in ", node_number(m, location, DI_LOCATION_LINE),
                  node_number(m, location, DI_LOCATION_COLUMN));
    add_words(out, field_text(m, subprogram_of(m, scope), DI_SUBPROGRAM_NAME));
    buffer_add(out, "\n");
}

void add_source_place(Buffer *out, const Module *m, Value node) {
    const Node *subprogram = md_node_of(m, node, MD_SUBPROGRAM);
    if (subprogram) {
        buffer_add(out, "; ");
        add_words(out, file_name(m, subprogram));
        buffer_format(out, ":%" PRIu64 "\n", node_number(m, subprogram, DI_SUBPROGRAM_LINE));
    }
    const Node *location = md_node_of(m, node, MD_LOCATION);
    for (unsigned i = 0; location && i < LONGEST_CHAIN; i++) {
        buffer_add(out, i ? "; inlined at " : "; ");
        add_location(out, m, location);
        location = md_node_of(m, node_operand(m, location, DI_LOCATION_INLINED_AT), MD_LOCATION);
    }
}

static Text described_name(const Module *m, uint64_t guid) {
    const NamedMetadata *descriptors = probe_descriptors(m);
    for (uint32_t i = 0; descriptors && i < descriptors->nodes.count; i++) {
        const Node *descriptor = value_node(m, descriptors->nodes.items[i]);
        Value own = descriptor ? node_operand(m, descriptor, DESCRIPTOR_GUID) : NO_VALUE;
        if (constant_is_integer(m, own) && constant_unsigned(m, own) == guid)
            return field_text(m, descriptor, DESCRIPTOR_NAME);
    }
    return TEXT("");
}

/* The function that an instruction was in before any inlining. */
static Text home_name(const Module *m, const Inst *inst) {
    const Node *subprogram = subprogram_of(m, value_node(m, inst->dbg));
    Text name = field_text(m, subprogram, DI_SUBPROGRAM_LINKAGE_NAME);
    return name.size ? name : field_text(m, subprogram, DI_SUBPROGRAM_NAME);
}

static void add_probe_line(Buffer *out, ProbeKind kind, uint64_t index, Text function,
                           double percent) {
    buffer_format(out, "; %s probe %" PRIu64 " of ", probe_kind_names[kind], index);
    add_words(out, function);
    buffer_format(out, ", factor %.4g%%\n", percent);
}

/* The inventory of `llvet probes` knows the same, but reads the whole module for it. */
void add_probe(Buffer *out, const Module *m, const Inst *inst) {
    ProbeId id;
    if (block_probe_of(m, inst, &id)) {
        Value factor = call_argument(m, inst, PROBE_FACTOR);
        Text name = described_name(m, id.guid);
        if (constant_is_integer(m, factor))
            add_probe_line(out, PROBE_BLOCK, id.index, name.size ? name : home_name(m, inst),
                           (double)FULL_PERCENT *
                               ((double)constant_unsigned(m, factor) / (double)UINT64_MAX));
        return;
    }
    if (!opcode_is_call(inst->opcode) || !probe_descriptors(m))
        return;
    const Global *callee = call_callee(m, inst);
    CallProbe probe = probe_of_location(m, inst->dbg);
    if (probe.discriminator && !(callee && callee->flags & GLOBAL_RESERVED_NAME))
        add_probe_line(out,
                       probe.kind == PROBE_INDIRECT_CALL ? PROBE_INDIRECT_CALL : PROBE_DIRECT_CALL,
                       probe.index, home_name(m, inst), probe.percent);
}
