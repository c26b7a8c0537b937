/* What the steps of a conversion share. */
#ifndef IR_TRANSFORM_CONVERT_CONVERTER_H
#define IR_TRANSFORM_CONVERT_CONVERTER_H

#include "ir/transform/convert/convert.h"
#include "ir/transform/edit.h"

typedef struct {
    Module *m;
    unsigned from, to;
    bool applies[STEP_COUNT];
    Edit edit;
    Changes *changes;
    Diagnostics *findings;
    uint32_t refusals;
    bool has_merged_types; /* two ids stand for one type, which the verifier would take for two */
    bool has_equal_nodes;  /* it may have, now that fields are gone */
    /* Where each constant and type is first used, plus one. Each is made when it is first needed.
     */
    IndexVector constant_uses, type_uses;
    Map declared; /* by intrinsic and function type: its declaration in the release's form */
} Converter;

static inline bool target_has(const Converter *c, Releases releases) {
    return releases_include(releases, c->to);
}

/* Whether a step applies to the new release and not to the old. It is for what both read, with
 * different meanings. */
static inline bool step_is_crossed(const Converter *c, Step step) {
    return c->applies[step] && !step_applies(step, c->from);
}

/* Counts a change. `subject` is as in Change. */
void note_change_of(Converter *c, Step step, const char *subject, Loc loc);

static inline void note_change(Converter *c, Step step, Loc loc) {
    if (c->changes)
        note_change_of(c, step, NULL, loc);
}

/* Reports that the thing of a step, which `releases` have, has no equivalent. */
Diagnostic *refuse_row(Converter *c, Step step, const char *subject, Releases releases, Place at);
Diagnostic *refuse(Converter *c, Step step, Place at);
/* The same in the caller's own words. */
Diagnostic *refuse_with(Converter *c, Place at, const char *format, ...) PRINTF_LIKE(3);

/* uses.c. Each is false for something that the module does not use, or did not when first asked. */
bool constant_first_use(Converter *c, uint32_t constant, Loc *loc);
bool type_first_use(Converter *c, TypeId type, Loc *loc);

/* The groups of steps, in the order in which they run. */
void note_spellings(Converter *c);
void convert_types(Converter *c);
void convert_ranges_of_constants(Converter *c);
void convert_layout(Converter *c);
void convert_variadic_calls(Converter *c);
void convert_constants(Converter *c);
void convert_intrinsics(Converter *c);
void convert_instructions(Converter *c);
void convert_debug_nodes(Converter *c);
void convert_debug_expressions(Converter *c);
void convert_debug_lists(Converter *c);
void convert_record_kinds(Converter *c);
void convert_attachments(Converter *c);
void convert_targets(Converter *c);
void convert_attributes(Converter *c);
void convert_globals(Converter *c);
void convert_summary_fields(Converter *c);
void restore_older_calls(Converter *c);
void convert_records(Converter *c);
void convert_summary_names(Converter *c);

/* doubts.c: whether the module has something that the parser judges by release, and no step does.
 */
bool needs_parser(Converter *c);
/* attributes.c: for the list that an intrinsic's row gives. */
AttrListId convert_implied_attributes(Converter *c, AttrListId list);

/* instructions.c: those of `flags` that the release reads on this operation. */
uint32_t convert_flags(Converter *c, Opcode opcode, TypeId type, uint32_t flags, Loc loc);

/* Short ways to change a module in place. */

static inline Inst *inst_to_edit(Module *m, Value inst) {
    return &m->insts.items[value_index(inst)];
}

static inline void set_operand(Module *m, Value inst, uint32_t index, Value operand) {
    m->operands.items[value_inst(m, inst)->operands.first + index] = operand;
}

static inline Value md_string(Module *m, Text text) {
    return value_make(VALUE_STRING, string_intern_copy(m, text).id);
}

AttrListId attr_list_with_param(Module *m, AttrListId list, uint32_t index, AttrSetId set);
/* Changes a node for all its users. */
void node_set_operand(Module *m, Value node, uint32_t field, Value operand);
/* Gives a module flag another key or, unless it is none, another value. */
void module_flag_change(Module *m, const char *key, const char *new_key, Value value);

#endif
