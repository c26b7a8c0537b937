/* Says where the type of an intrinsic departs from its signature. */
#include "verify/intrinsics/site.h"
#include "verify/lint/probe.h"

#include <ctype.h>

Rule intrinsic_rule(const Global *intrinsic, Rule for_probe) {
    if (intrinsic->intrinsic.id == INTRINSIC_PSEUDOPROBE)
        return for_probe;
    return intrinsic_is_provenance(intrinsic->intrinsic.id) ? RULE_PROV_SIGNATURE : RULE_INTRINSIC;
}

/* A word of a signature, for people. The phrase for a derived type ends before its base. */
static Text meaning_of(Text word) {
    static const char *const meanings[][2] = {
        {"anyint", "an integer type"},
        {"anyfloat", "a floating-point type"},
        {"anyscalarint", "an integer"},
        {"anyscalarfloat", "a floating-point number"},
        {"anyvectorint", "a vector of integers"},
        {"anyvectorfloat", "a floating-point vector"},
        {"anyvectorpointer", "a vector of pointers"},
        {"anyvector", "a vector"},
        {"anypointer", "a pointer"},
        {"pointers", "a vector with a pointer for each lane of "},
        {"same", ""},
        {"lane", "the lane type of "},
        {"like", " in the shape of "},
        {"wide", "lanes of twice the width of "},
        {"narrow", "lanes of half the width of "},
        {"bits", "integer lanes of the width of "},
        {"part", "a vector with a fixed share of the lanes of "},
        {"split", "a vector that divides each lane of "},
        {"p0", "ptr"}};
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (text_starts_with(word, meanings[i][0]))
            return text_of(meanings[i][1]);
    return word;
}

static void add_typed_pointer(Buffer *phrase, Text word) {
    Text space = text_drop(text_split(&word, '/'), strlen("p"));
    buffer_add(phrase, "a pointer ");
    if (!text_is(space, "0"))
        buffer_format(phrase, "in address space %.*s ", (int)space.size, space.bytes);
    buffer_add(phrase, "to ");
    if (!word.size || text_is_among(word, "p0 empty"))
        buffer_add(phrase, !word.size ? "i8" : text_is(word, "p0") ? "i8*" : "{}");
    else
        buffer_add_text(phrase, meaning_of(word));
}

static const char *show_wanted(Verifier *v, SignatureMatch match) {
    Buffer phrase = {0};
    if (text_starts_with(match.wanted, "like")) {
        Text lane = match.wanted;
        text_split(&lane, '/');
        buffer_add_text(&phrase, text_starts_with(lane, "lane") ? TEXT("matching lanes") : lane);
    }
    if (v->m->has_typed_pointers && text_starts_with(match.wanted, "p") &&
        isdigit((unsigned char)match.wanted.bytes[1]))
        add_typed_pointer(&phrase, match.wanted);
    else
        buffer_add_text(&phrase, meaning_of(match.wanted));
    buffer_add(&phrase, match.base.id ? show_type(v, match.base) : "");
    const char *shown = show_text(v, buffer_text(&phrase));
    buffer_free(&phrase);
    return shown;
}

static Loc parameter_loc(const Module *m, const Global *intrinsic, const Inst *call,
                         uint32_t place) {
    if (call)
        return inst_operand_loc(m, call, place + 1);
    bool is_written = place < intrinsic->arguments.count && !(intrinsic->flags & GLOBAL_IMPLICIT);
    return is_written ? m->arguments.items[intrinsic->arguments.first + place].loc : intrinsic->loc;
}

static Diagnostic *report_parameter(Verifier *v, const Global *intrinsic, Loc loc, Rule rule,
                                    SignatureMatch match, TypeId found) {
    bool is_probe = intrinsic->intrinsic.id == INTRINSIC_PSEUDOPROBE;
    Diagnostic *diagnostic =
        report(v, loc, rule, "argument %u of %s%s%s%s is %s, expected %s", match.place + 1,
               show_text(v, name_text(v->m, intrinsic->name)), is_probe ? " (" : "",
               is_probe ? probe_argument_names[match.place] : "", is_probe ? ")" : "",
               show_type(v, found), show_wanted(v, match));
    diagnostic->at.kind = RANGE_OPERAND;
    return diagnostic;
}

Diagnostic *report_mismatch(Verifier *v, const Global *intrinsic, const Inst *call, Rule rule,
                            SignatureMatch match) {
    const Module *m = v->m;
    const Type *type =
        type_get(m, call ? inst_call(m, call)->function_type : intrinsic->value_type);
    const char *name = show_text(v, name_text(m, intrinsic->name));
    Loc loc = call ? inst_operand_loc(m, call, 0) : intrinsic->loc;
    switch (match.fault) {
    case SIGNATURE_PARAM:
        return report_parameter(v, intrinsic, parameter_loc(m, intrinsic, call, match.place), rule,
                                match, type_member(m, type, match.place));
    case SIGNATURE_RESULT:
        return report(v, loc, rule, "the result of %s is %s, expected %s", name,
                      show_type(v, type->element), show_wanted(v, match));
    case SIGNATURE_MEMBER:
        return report(
            v, loc, rule, "member %u of the result of %s is %s, expected %s", match.place + 1, name,
            show_type(v, type_member_at(m, type->element, match.place)), show_wanted(v, match));
    case SIGNATURE_MEMBER_COUNT:
        return report(v, loc, rule, "the result of %s is %s, expected a plain struct of %u members",
                      name, show_type(v, type->element), match.place);
    default:
        return report(v, loc, rule, "%s has %u argument%s%s here, expected %u%s", name,
                      type->members.count, plural(type->members.count),
                      type->flags & TYPE_VARARG ? " and '...'" : "", match.place,
                      match.wanted.size ? " and '...'" : "");
    }
}

/* The nearest release that has the intrinsic with this type, or 0. */
static unsigned release_with_type(const Module *m, IntrinsicId intrinsic, TypeId type) {
    unsigned own = m->release;
    for (unsigned release = own + 1; release <= INTRINSIC_LAST_RELEASE; release++)
        if (intrinsic_fits_in(m, intrinsic, release, type))
            return release;
    for (unsigned release = own - 1; release >= RELEASE_OLDEST; release--)
        if (intrinsic_fits_in(m, intrinsic, release, type))
            return release;
    return 0;
}

void report_signature(Verifier *v, const Global *intrinsic, const Inst *call, Rule rule) {
    const Module *m = v->m;
    TypeId type = call ? inst_call(m, call)->function_type : intrinsic->value_type;
    Diagnostic *diagnostic = report_mismatch(v, intrinsic, call, rule,
                                             intrinsic_match(m, intrinsic->intrinsic, type, NULL));
    unsigned other = release_with_type(m, intrinsic->intrinsic, type);
    if (intrinsic->intrinsic.id == INTRINSIC_PSEUDOPROBE)
        diagnostic_help(diagnostic,
                        "the signature is (i64 guid, i64 index, i32 attributes, i64 factor)");
    else if (other)
        diagnostic_help(diagnostic, "this is the signature that LLVM %u has", other);
}

void report_intrinsic_call_type(Verifier *v, const Inst *call) {
    const Module *m = v->m;
    const Global *callee = call_callee(m, call);
    TypeId type = inst_call(m, call)->function_type;
    Rule rule = intrinsic_rule(callee, RULE_PROBE_SIGNATURE);
    if (callee->intrinsic.id &&
        intrinsic_match(m, callee->intrinsic, type, NULL).fault != SIGNATURE_FITS)
        report_signature(v, callee, call, rule);
    else
        diagnostic_note(report_operand(v, call, 0, rule,
                                       "this calls the intrinsic %s as %s, but its type is %s",
                                       show_global(v, callee), show_type(v, type),
                                       show_type(v, callee->value_type)),
                        callee->loc, "it gets that type here");
}
