/* What the steps of a conversion share. */
#ifndef IR_TRANSFORM_CONVERT_CONVERTER_H
#define IR_TRANSFORM_CONVERT_CONVERTER_H

#include "ir/builder.h"
#include "ir/transform/convert/convert.h"

typedef struct {
    Module *m;
    unsigned to;
    bool applies[STEP_COUNT];
    Arch arch; /* that of the triple, or without one that which the contents show, if any */
    Edit edit;
    Changes *changes;
    Diagnostics *diagnostics;
    uint32_t refusals;
    bool has_equal_nodes; /* it may have, now that fields are gone */
    /* Where each constant and type is first used, plus one. Each is made when it is first needed.
     */
    IndexVector constant_uses, type_uses;
    Map declared; /* by intrinsic and function type: its declaration in the release's form */
    Map missing;  /* the same for those that an expansion calls and the release lacks */
    Map funclets; /* by instruction, for the functions that have been looked at since the commit */
    IndexVector noted; /* pairs of a place in `changes` and what was added to its count */
                       /* For origin.c. */
    bool (*reads)(const Source *source, unsigned release);
    ReleaseSet tried, readers;
    ReleaseSet layout_releases; /* those whose back end has the data layout that the text states */
    bool is_noted[STEP_COUNT], restores_source[STEP_COUNT];
} Converter;

static inline bool target_has(const Converter *c, Releases releases) {
    return releases_include(releases, c->to);
}

/* The next two are for a step that is right for whichever release wrote the module. Only --llvm
 * rules a release out, and the step is then left out if that release needs none. */

static inline bool source_may_be_in(const Converter *c, ReleaseSet releases) {
    return c->m->release_origin == RELEASE_NAMED ? release_set_has(releases, c->m->release)
                                                 : releases;
}

static inline bool step_is_needed(const Converter *c, Step step) {
    return c->applies[step] &&
           (c->m->release_origin != RELEASE_NAMED || !step_applies(step, c->m->release));
}

/* origin.c */

/* As source_may_be_in, but the text and its data layout rule releases out too. It may read the text
 * again, so ask only after finding something whose meaning depends on the answer. */
bool text_may_be_from(Converter *c, ReleaseSet releases);
/* Whether the step applies, and the text may be from a release that has the step's row. */
bool step_fits_text(Converter *c, Step step);
/* Adds a help to a refusal, if the text may also be from a release for which there would be none.
 */
void ask_for_release(Converter *c, Diagnostic *error, ReleaseSet convertible);
/* The releases that are on the same side of `releases` as the one that is written. */
ReleaseSet alike_releases(const Converter *c, Releases releases);
/* Whether the step only undoes an upgrade of the parser, and so changes nothing in the text. */
bool step_restores_source(Converter *c, Step step);
/* Where the text declares intrinsics that the module no longer has. */
IndexVector find_upgraded_intrinsics(const Module *m);
/* Counts the upgrades that no step has undone. */
void note_upgrades(Converter *c, const IndexVector *declarations);

/* Commits the edit. A step that replaces types or constants does so before it returns. */
void commit(Converter *c);

/* Counts a change. `subject` is as in Change. */
void note_change_of(Converter *c, Step step, const char *subject, Loc loc);

static inline void note_change(Converter *c, Step step, Loc loc) {
    if (c->changes)
        note_change_of(c, step, NULL, loc);
}

/* Many holders may share what was converted once. This returns the changes that were counted since
 * `noted` had `first` items, as a run of `noted` that has each once with its count. */
Span changes_since(Converter *c, uint32_t first);
void repeat_changes(Converter *c, Span changes, Loc loc);

/* Reports that the thing of a step, which `releases` have, has no equivalent. */
Diagnostic *refuse_row(Converter *c, Step step, const char *subject, Releases releases,
                       SourceRange at);
Diagnostic *refuse(Converter *c, Step step, SourceRange at);
/* For something that only some targets would get wrong, in a module that names none. */
void refuse_without_triple(Converter *c, const char *what, Loc loc);
/* A refusal in the caller's own words. */
Diagnostic *refuse_with(Converter *c, SourceRange at, const char *format, ...) PRINTF_LIKE(3);

/* uses.c. Each is false for something that the module does not use, or did not when first asked. */
bool constant_first_use(Converter *c, uint32_t constant, Loc *loc);
bool type_first_use(Converter *c, TypeId type, Loc *loc);

/* The groups of steps, in the order in which they run. */
void convert_typed_forms(Converter *c);
void convert_to_opaque_pointers(Converter *c);
void note_spellings(Converter *c);
void find_layout_releases(Converter *c);
void convert_triple(Converter *c);
void find_implied_arch(Converter *c);
void check_calling_conventions(Converter *c);
void check_runtime_conventions(Converter *c);
void convert_types(Converter *c);
void convert_ranges_of_constants(Converter *c);
void convert_layout(Converter *c);
void state_stack_space(Converter *c);
void convert_wide_arguments(Converter *c);
void convert_wide_members(Converter *c);
void convert_stack_probes(Converter *c);
void convert_constants(Converter *c);
void convert_intrinsics(Converter *c);
void convert_statepoints(Converter *c);
void expand_atomic_operations(Converter *c);
void convert_instructions(Converter *c);
void convert_debug_nodes(Converter *c);
void convert_debug_expressions(Converter *c);
void convert_debug_lists(Converter *c);
void convert_record_kinds(Converter *c);
void convert_unselectable(Converter *c);
void convert_atomics(Converter *c);
void convert_flags_and_opcodes(Converter *c);
void convert_progress(Converter *c);
void convert_freezes(Converter *c);
void convert_encodings(Converter *c);
void convert_module_flags(Converter *c);
void convert_attachments(Converter *c);
void convert_alias_domains(Converter *c);
void convert_loop_hints(Converter *c);
void convert_targets(Converter *c);
void add_nvvm_version(Converter *c);
void convert_attributes(Converter *c);
void convert_globals(Converter *c);
void convert_summary_fields(Converter *c);
void restore_older_calls(Converter *c);
void convert_records(Converter *c);
void convert_to_typed_pointers(Converter *c);
void convert_summary_names(Converter *c);
void convert_poison(Converter *c);

/* code/inline_asm.c: for a callbr. */
void convert_labels_of_asm(Converter *c, const Builder *b);

enum { OLDER_MOST_ALIGNMENT = 1 << 29 }; /* in bytes, without FEATURE_HUGE_ALIGNMENT */

/* attributes.c: for the list that an intrinsic's row gives. */
AttrListId convert_implied_attributes(Converter *c, AttrListId list);

/* instructions.c: those of `flags` that the release reads on this operation. */
uint32_t convert_flags(Converter *c, Opcode opcode, TypeId type, uint32_t flags, Loc loc);

/* Gives a module flag another key or, unless it is none, another value. */
void module_flag_change(Module *m, const char *key, const char *new_key, Value value);

/* Measures the module under another layout. Wherever a type that this moves describes memory, a
 * padded one replaces it. Returns whether the module needed any change. */
bool keep_offsets_under(Converter *c, StrId layout);
/* A type in memory that these two layouts lay out differently, and where it is used; or none. */
TypeId find_moved_type(Converter *c, StrId one, StrId other, Loc *loc);
/* initializers.c: the constant with every expression in it replaced by its value, if it has one. */
Value evaluate_constant(Module *m, Value value);

#endif
