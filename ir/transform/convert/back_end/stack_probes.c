/* An older x86 back end cannot probe the stack with inline code, but it can call a function that
 * does. That function gets the size of the frame in %rax, and must keep every register. */
#include "ir/transform/convert/target/target.h"

#define PROBE_NAME "__llvet_probe_stack"

/* It moves the stack pointer along, because a kernel may refuse an access far below that. */
#define PROBE_CODE                                                                                 \
    "pushq %rbp; movq %rsp, %rbp; pushq %rax; "                                                    \
    "1: cmpq $$4096, %rax; jbe 2f; subq $$4096, %rsp; testq %rsp, (%rsp); subq $$4096, %rax; "     \
    "jmp 1b; "                                                                                     \
    "2: subq %rax, %rsp; testq %rsp, (%rsp); movq -8(%rbp), %rax; leave; retq"

/* Its linkage keeps it although no instruction names it, and lets each module have a copy. */
static void define_probe(Converter *c, Loc loc) {
    Module *m = c->m;
    TypeId none = TYPE_OF(TYPE_VOID), type = type_function(m, none, NULL, 0, false);
    Value function = declare_function(m, string_intern(m, TEXT(PROBE_NAME)), type, loc);
    Attr attrs[] = {{.kind = ATTR_NAKED}, {.kind = ATTR_NOINLINE}, {.kind = ATTR_NOUNWIND}};
    Global *record = global_to_edit(m, function);
    record->linkage = LINKAGE_WEAK_ODR;
    record->visibility = VISIBILITY_HIDDEN;
    record->flags |= GLOBAL_DSO_LOCAL;
    record->attrs =
        attr_list_with_function(m, record->attrs, attr_set_intern(m, attrs, COUNT_OF(attrs)));
    Constant shape = {.kind = CONST_INLINE_ASM,
                      .flags = ASM_SIDEEFFECT,
                      .type = type_pointer_to(m, type, 0),
                      .element_type = type};
    Value strings[] = {md_string(m, TEXT(PROBE_CODE)), md_string(m, TEXT(""))};
    Value code = constant_with_operands(m, shape, strings, COUNT_OF(strings));
    Builder b = builder_at(&c->edit, NO_VALUE, edit_insert_block(&c->edit, function, (Name){0}));
    uint32_t call = module_append_call(m, (Call){.function_type = type});
    emit(&b, (Inst){.opcode = OP_CALL, .type = none, .call = call}, &code, 1);
    emit(&b, (Inst){.opcode = OP_UNREACHABLE, .type = none}, NULL, 0);
}

void convert_stack_probes(Converter *c) {
    Module *m = c->m;
    const Global *first = NULL;
    if (!c->applies[STEP_STACK_PROBE] || !triple_is_x86_64(&m->target) ||
        m->target.normalized_os == OS_WINDOWS)
        return;
    FOR_FUNCTIONS (function, m) {
        if (!text_is(function_string(m, function, "probe-stack"), "inline-asm") ||
            function_string(m, function, "stack-probe-size").size)
            continue;
        function_add_string(m, function, "probe-stack", TEXT(PROBE_NAME));
        note_change(c, STEP_STACK_PROBE, function->loc);
        first = first ? first : function;
    }
    if (first && !global_find(m, TEXT(PROBE_NAME)).id)
        define_probe(c, first->loc);
}
