/* The probe-* warnings: the arguments and effects of llvm.pseudoprobe, its descriptors, and the
 * probes in the discriminators of calls. The errors are among those of all intrinsics. */
#include "verify/checks.h"
#include "verify/lint/probe.h"

#include <inttypes.h>

/* Older releases wrote a fourth field, which LLVM ignores. */
enum { ALL_PERCENT = 100 };

typedef struct {
    Verifier *v;
    Map known_guids; /* described, or reported as not */
    Map hashed;      /* by the address of a name: its place in `guids`, from 1 */
    VECTOR(uint64_t) guids;
    bool has_descriptors, may_lack_descriptors;
} Probes;

/* Many descriptors or probes may share one long name, which is interned. */
static uint64_t guid_of(Probes *probes, Text name) {
    if (!name.size)
        return guid_of_text(name);
    uint32_t *place = map_at(&probes->hashed, (uintptr_t)name.bytes);
    if (!*place) {
        vector_push(&probes->guids, guid_of_text(name));
        *place = probes->guids.count;
    }
    return probes->guids.items[*place - 1];
}

static bool is_i64_literal(const Module *m, Value value) {
    return constant_is_integer(m, value) && value_type(m, value).id == ID_I64;
}

static void check_descriptor(Probes *probes, const Node *node) {
    Verifier *v = probes->v;
    const Module *m = v->m;
    Value guid = node_operand(m, node, DESCRIPTOR_GUID);
    Value name = node_operand(m, node, DESCRIPTOR_NAME);
    if (constant_is_integer(m, guid))
        *map_at(&probes->known_guids, constant_unsigned(m, guid)) = true;
    if (node->kind != MD_TUPLE || !is_i64_literal(m, guid) ||
        !is_i64_literal(m, node_operand(m, node, DESCRIPTOR_HASH)) ||
        value_kind(name) != VALUE_STRING) {
        diagnostic_help(report(v, node->loc, RULE_PROBE_DESC_SHAPE,
                               "this probe descriptor is not two i64 and a string"),
                        "write !{i64 GUID, i64 HASH, !\"NAME\"}");
        return;
    }
    uint64_t wanted = guid_of(probes, md_text(m, name));
    if (constant_unsigned(m, guid) != wanted)
        diagnostic_help(
            report(v, node->loc, RULE_PROBE_DESC_GUID,
                   "this descriptor has the GUID %" PRId64 ", but that of \"%s\" is %" PRId64,
                   constant_signed(m, guid), show_text(v, md_text(m, name)), (int64_t)wanted),
            "a GUID is the first 8 bytes of the MD5 of the name, read little-endian");
}

static void check_guid(Probes *probes, const Global *function, const Inst *call, uint64_t guid) {
    Verifier *v = probes->v;
    if (probes->may_lack_descriptors || function->linkage == LINKAGE_AVAILABLE_EXTERNALLY ||
        (*map_at(&probes->known_guids, guid))++)
        return;
    Diagnostic *diagnostic = report_operand(
        v, call, PROBE_GUID + 1, RULE_PROBE_DESC_MISSING,
        "the GUID %" PRId64 " has no descriptor in !llvm.pseudo_probe_desc", (int64_t)guid);
    Text name = probe_name(v->m, function);
    uint64_t own = guid_of(probes, name);
    if (own == guid)
        diagnostic_help(diagnostic, "list !{i64 %" PRId64 ", i64 HASH, !\"%s\"} there",
                        (int64_t)guid, show_text(v, name));
    else
        diagnostic_help(diagnostic, "the GUID of %s is %" PRId64, show_global(v, function),
                        (int64_t)own);
}

static void report_percentage(Verifier *v, const Inst *call, uint64_t percent) {
    uint64_t share = percent == ALL_PERCENT ? UINT64_MAX : UINT64_MAX / ALL_PERCENT * percent;
    SourceRange factor = range_value(inst_operand_loc(v->m, call, PROBE_FACTOR + 1));
    Diagnostic *diagnostic = report_operand(v, call, PROBE_FACTOR + 1, RULE_PROBE_FACTOR_SCALE,
                                            "this probe has the factor %" PRIu64
                                            ", which looks like a percentage but means almost zero",
                                            percent);
    diagnostic_help(diagnostic, "the scale runs to 2^64 - 1: for %" PRIu64 "%% write %" PRId64,
                    percent, (int64_t)share);
    /* The factor is valid as it stands, and another changes the profile. */
    Fix *fix = diagnostic_guess(diagnostic, "write %" PRIu64 "%% on LLVM's scale", percent);
    fix_edit(fix, SPLICE_REPLACE, factor, "%" PRId64, (int64_t)share);
}

static void check_argument(Probes *probes, const Global *function, const Inst *call,
                           uint32_t index) {
    enum { ATTRIBUTE_BITS = 7 };
    Verifier *v = probes->v;
    Value value = call_argument(v->m, call, index);
    if (!constant_is_integer(v->m, value)) {
        AttrSetId declared = attr_list_param(v->m, call_callee(v->m, call)->attrs, index);
        if (attr_set_has(v->m, declared, ATTR_IMMARG))
            return; /* the release's own rule has reported an error */
        report_operand(
            v, call, index + 1, RULE_PROBE_CONST_ARG,
            "argument %u of llvm.pseudoprobe (%s) is %s, but code generation needs a literal",
            index + 1, probe_argument_names[index], show_value(v, value));
        return;
    }
    uint64_t number = constant_unsigned(v->m, value);
    if (index == PROBE_GUID)
        check_guid(probes, function, call, number);
    else if (index == PROBE_INDEX && (!number || number > UINT32_MAX))
        report_operand(v, call, index + 1, RULE_PROBE_INDEX_RANGE,
                       "this probe has the index %" PRIu64 ", expected 1 to 4294967295", number);
    else if (index == PROBE_ATTRIBUTES && number > ATTRIBUTE_BITS)
        report_operand(v, call, index + 1, RULE_PROBE_ATTR_BITS,
                       "this probe has the attributes %" PRIu64
                       ", but only bits 0 to 2 mean anything",
                       number);
    else if (index == PROBE_FACTOR && number >= 1 && number <= ALL_PERCENT)
        report_percentage(v, call, number);
}

static void check_block_probe(Probes *probes, const Global *function, const Inst *call) {
    Verifier *v = probes->v;
    for (uint32_t i = 0; i < PROBE_ARGUMENT_COUNT; i++)
        check_argument(probes, function, call, i);
    Effects effects =
        attr_set_effects(v->m, attr_list_get(v->m, inst_call(v->m, call)->attrs)->function);
    if (!(effects_at(effects, MEMLOC_INACCESSIBLEMEM) & ACCESS_WRITE))
        diagnostic_help(report_inst(v, call, RULE_PROBE_CALL_EFFECTS,
                                    "this probe has %s, so the optimiser will delete it",
                                    describe_effects(&v->diagnostics, v->m, effects)),
                        "remove the attribute, or allow writing inaccessiblemem");
}

static void check_call_probe(Verifier *v, const Inst *call) {
    CallProbe probe = probe_of_location(v->m, call->dbg);
    if (probe.discriminator &&
        ((probe.kind != PROBE_DIRECT_CALL && probe.kind != PROBE_INDIRECT_CALL) || !probe.index ||
         probe.percent > ALL_PERCENT))
        diagnostic_help(
            report_inst(
                v, call, RULE_PROBE_CALL_ENCODING,
                "the probe in this call's discriminator %u has kind %u, index %u and factor %u%%",
                probe.discriminator, probe.kind, probe.index, probe.percent),
            "a call's probe has kind 1 or 2, an index from 1, and a factor of at most 100%%");
}

static void check_declaration(Verifier *v, const Global *probe) {
    const Attr *written =
        attr_set_find(v->m, attr_list_get(v->m, probe->written_attrs)->function, ATTR_MEMORY);
    Effects own = effects_with(0, MEMLOC_INACCESSIBLEMEM, ACCESS_READWRITE);
    if (written && (Effects)written->number != own)
        report(v, probe->loc, RULE_PROBE_DECL_EFFECTS,
               "llvm.pseudoprobe is declared with %s, but LLVM replaces that by %s",
               describe_effects(&v->diagnostics, v->m, (Effects)written->number),
               describe_effects(&v->diagnostics, v->m, own));
}

void check_probes(Verifier *v) {
    const Module *m = v->m;
    const NamedMetadata *descriptors = probe_descriptors(m);
    if (!descriptors && !v->module_info->has_probes)
        return;
    Probes probes = {v, .has_descriptors = descriptors,
                     .may_lack_descriptors =
                         module_flag(m, "EnableSplitLTOUnit").id || !v->module_info->is_whole};
    for (uint32_t i = 0; descriptors && i < descriptors->nodes.count; i++)
        if (!value_is_broken(m, descriptors->nodes.items[i]))
            check_descriptor(&probes, value_node(m, descriptors->nodes.items[i]));
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *function = value_global(m, m->global_order.items[i]);
        if (function->intrinsic.id == INTRINSIC_PSEUDOPROBE)
            check_declaration(v, function);
        FOR_SPAN (at, function->insts) {
            const Inst *call = &m->insts.items[at];
            const Global *callee = opcode_is_call(call->opcode) ? call_callee(m, call) : NULL;
            if (callee && callee->intrinsic.id == INTRINSIC_PSEUDOPROBE &&
                inst_fits_intrinsic(v, call))
                check_block_probe(&probes, function, call);
            else if (probes.has_descriptors && opcode_is_call(call->opcode) &&
                     !(callee && callee->flags & GLOBAL_RESERVED_NAME))
                check_call_probe(v, call);
        }
    }
    map_free(&probes.known_guids);
    map_free(&probes.hashed);
    vector_free(&probes.guids);
}
