/* Classifies the globals of a module, and orders its functions so that callees come first. */
#include "ir/analysis/absint/program.h"

#include "ir/analysis/pointers.h"

/* A linkonce_odr or weak_odr body may be replaced by one that was optimised differently. */
static bool is_final(const Global *global, bool has_semantic_interposition) {
    return !global_is_declaration(global) && !(global->flags & BODY_BROKEN) &&
           (global_is_local(global) ||
            (global->linkage == LINKAGE_EXTERNAL &&
             !global_is_interposable(global, has_semantic_interposition)));
}

static uint32_t find_string_end(const Module *m, const Global *global) {
    if (!constant_is(m, global->value, CONST_BYTES))
        return 0;
    Text bytes = string_get(m, value_constant(m, global->value)->bytes);
    const char *zero = system_memrchr(bytes.bytes, 0, bytes.size);
    return zero ? (uint32_t)(zero - bytes.bytes) + 1 : 0;
}

static void classify_globals(Program *program) {
    const Module *m = program->m;
    bool has_semantic_interposition = module_flag_is_on(m, "SemanticInterposition");
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *global = value_global(m, m->global_order.items[i]);
        ProgramGlobal *known = program_global(program, global);
        known->is_final = is_final(global, has_semantic_interposition);
        if (global->kind == GLOBAL_VARIABLE)
            known->string_end = find_string_end(m, global);
        else if (global->kind == GLOBAL_FUNCTION && global_is_declaration(global))
            known->library = library_find(name_text(m, global->name));
    }
}

bool type_size_is_portable(const Module *m, TypeId type) {
    enum { WIDEST_BITS = 128 };
    while (type_kind(m, type) == TYPE_ARRAY)
        type = type_get(m, type)->element;
    uint64_t bits = type_get(m, type)->size_bits;
    return (type_is_integer(m, type) || type_is_float(type)) && bits >= CHAR_BIT &&
           bits <= WIDEST_BITS && IS_POWER_OF_2(bits);
}

/* The final function that the instruction calls, or stores so that it may be called later. */
static const Global *referenced_function(const Program *program, const Inst *inst) {
    if (!opcode_is_call(inst->opcode) && inst->opcode != OP_STORE)
        return NULL;
    const Global *function =
        value_function(program->m, value_uncast(program->m, inst_operand(program->m, inst, 0)));
    return function && program_global(program, function)->is_final ? function : NULL;
}

typedef struct {
    const Global *function;
    uint32_t next_inst, level;
} CallFrame;

typedef VECTOR(CallFrame) CallStack;

/* The level of a function on the stack. A call of one closes a cycle, and gets no summary. */
enum { LEVEL_OPEN = VECTOR_LIMIT };

static bool has_noalias_parameter(const Module *m, AttrListId attrs) {
    FOR_SPAN (i, attr_list_get(m, attrs)->params)
        if (attr_set_has(m, m->param_attrs.items[i], ATTR_NOALIAS))
            return true;
    return false;
}

static void open_frame(Program *program, CallStack *stack, const Global *function) {
    program_global(program, function)->level = LEVEL_OPEN;
    vector_push(stack, (CallFrame){function, function->insts.first, 1});
}

/* Goes on through the frame's body. Returns the first callee that has no level yet, or NULL. */
static const Global *scan_callees(Program *program, CallFrame *frame) {
    Span insts = frame->function->insts;
    for (uint32_t i = frame->next_inst; i < insts.first + insts.count; i++) {
        const Inst *inst = &program->m->insts.items[i];
        const Global *callee = referenced_function(program, inst);
        if (!callee)
            continue;
        frame->next_inst = i;
        ProgramGlobal *known = program_global(program, callee);
        known->is_called = true;
        program->has_noalias_calls =
            program->has_noalias_calls || has_noalias_parameter(program->m, callee->attrs) ||
            (opcode_is_call(inst->opcode) &&
             has_noalias_parameter(program->m, inst_call(program->m, inst)->attrs));
        if (!known->level)
            return callee;
        if (known->level != LEVEL_OPEN)
            frame->level = MAX(frame->level, known->level + 1);
    }
    return NULL;
}

static void assign_levels(Program *program, CallStack *stack, const Global *root) {
    open_frame(program, stack, root);
    while (stack->count) {
        const Global *callee = scan_callees(program, &vector_last(stack));
        if (callee) {
            open_frame(program, stack, callee);
            continue;
        }
        CallFrame done = vector_pop(stack);
        program_global(program, done.function)->level = done.level;
        vector_extend(&program->levels, done.level);
        program->levels.items[done.level - 1].count++;
    }
}

static void order_functions(Program *program) {
    const Module *m = program->m;
    CallStack stack = {0};
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *global = value_global(m, m->global_order.items[i]);
        if (global->blocks.count && !(global->flags & BODY_BROKEN) &&
            !program_global(program, global)->level)
            assign_levels(program, &stack, global);
    }
    vector_free(&stack);

    uint32_t total = 0;
    for (uint32_t i = 0; i < program->levels.count; i++) {
        uint32_t count = program->levels.items[i].count;
        program->levels.items[i] = (Span){total, 0};
        total += count;
    }
    vector_extend(&program->functions, total);
    for (uint32_t i = 0; i < m->globals.count; i++) {
        if (!program->globals[i].level)
            continue;
        Span *level = &program->levels.items[program->globals[i].level - 1];
        program->functions.items[level->first + level->count++] = i;
    }
}

static bool has_alias_metadata(const Module *m) {
    for (uint32_t i = 0; i < m->attachments.count; i++) {
        uint32_t kind = m->attachments.items[i].kind;
        if (kind == ATTACH_TBAA || kind == ATTACH_ALIAS_SCOPE || kind == ATTACH_INVARIANT_LOAD)
            return true;
    }
    return false;
}

Program program_build(const Module *m) {
    Program program = {m, .globals = memory_zeroed(m->globals.count + 1, sizeof(ProgramGlobal))};
    program.has_asynchronous_exceptions = module_flag_is_on(m, "eh-asynch");
    program.has_alias_metadata = has_alias_metadata(m);
    classify_globals(&program);

    order_functions(&program);
    return program;
}

void program_free(Program *program) {
    for (uint32_t i = 0; i < program->functions.count; i++) {
        FunctionSummary *summary = &program->globals[program->functions.items[i]].summary;
        free(summary->preconditions);
        free(summary->events);
    }
    free(program->globals);

    vector_free(&program->functions);
    vector_free(&program->levels);
}

const Global *program_constant(const Program *program, Value global) {
    const Global *variable = value_global(program->m, global);
    if (!variable || variable->kind != GLOBAL_VARIABLE || !variable->value.id ||
        (variable->flags & (GLOBAL_CONSTANT | GLOBAL_EXTERNALLY_INITIALIZED)) != GLOBAL_CONSTANT)
        return NULL;
    /* What replaces one of these has the same contents. */
    bool is_one_definition =
        variable->linkage == LINKAGE_LINKONCE_ODR || variable->linkage == LINKAGE_WEAK_ODR;
    return is_one_definition || program_global(program, variable)->is_final ? variable : NULL;
}
