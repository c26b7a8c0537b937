/* Surveys the globals and types of a module, and orders its functions so that callees come first.
 */
#include "ir/analysis/trace/program.h"

#include <sys/param.h>

static bool is_final(const Global *global, bool has_semantic_interposition) {
    if (global_is_declaration(global) || global->flags & BODY_BROKEN)
        return false;
    if (global_is_local(global))
        return true;
    return global->linkage == LINKAGE_EXTERNAL &&
           (global->flags & GLOBAL_DSO_LOCAL || !has_semantic_interposition);
}

static uint32_t find_string_end(const Module *m, const Global *global) {
    if (!constant_is(m, global->value, CONST_BYTES))
        return 0;
    Text bytes = string_get(m, value_constant(m, global->value)->bytes);
    const char *zero = memrchr(bytes.bytes, 0, bytes.size);
    return zero ? (uint32_t)(zero - bytes.bytes) + 1 : 0;
}

static void survey_globals(Program *program) {
    const Module *m = program->m;
    Value flag = module_flag(m, "SemanticInterposition");
    bool has_semantic_interposition = constant_is_integer(m, flag) && !constant_is_zero(m, flag);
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

static void find_member_offsets(Program *program) {
    const Module *m = program->m;
    for (uint32_t id = 1; id < m->types.count; id++) {
        const Type *type = &m->types.items[id];
        if (type->kind != TYPE_STRUCT || !type_has_fixed_size(m, (TypeId){id}))
            continue;
        uint64_t offset = 0;
        FOR_SPAN (i, type->members) {
            TypeId member = m->type_members.items[i];
            uint64_t align = MAX(align_bytes(type_get(m, member)->abi_align), 1);
            if (!(type->flags & TYPE_PACKED))
                offset = roundup(offset, align);
            program->member_offsets[i] = offset;
            offset += type_alloc_size(m, member);
        }
    }
}

/* The final function that the instruction calls, or stores so that it may be called later. */
static const Global *referenced_function(const Program *program, const Inst *inst) {
    if (!opcode_is_call(inst->opcode) && inst->opcode != OP_STORE)
        return NULL;
    const Global *function = value_function(program->m, inst_operand(program->m, inst, 0));
    return function && program_global(program, function)->is_final ? function : NULL;
}

typedef struct {
    const Global *function;
    uint32_t next_inst, level;
} Frame;

typedef VECTOR(Frame) Frames;

/* The level of a function on the stack. A call of one closes a cycle, and gets no summary. */
enum { LEVEL_OPEN = VECTOR_LIMIT };

static void open_frame(Program *program, Frames *stack, const Global *function) {
    program_global(program, function)->level = LEVEL_OPEN;
    vector_push(stack, (Frame){function, function->insts.first, 1});
}

/* Goes on through the frame's body. Returns the first callee that has no level yet, or NULL. */
static const Global *scan_callees(Program *program, Frame *frame) {
    Span insts = frame->function->insts;
    for (; frame->next_inst < insts.first + insts.count; frame->next_inst++) {
        const Global *callee =
            referenced_function(program, &program->m->insts.items[frame->next_inst]);
        if (!callee)
            continue;
        ProgramGlobal *known = program_global(program, callee);
        known->is_called = true;
        if (!known->level)
            return callee;
        if (known->level != LEVEL_OPEN)
            frame->level = MAX(frame->level, known->level + 1);
    }
    return NULL;
}

static void assign_levels(Program *program, Frames *stack, const Global *root) {
    open_frame(program, stack, root);
    while (stack->count) {
        const Global *callee = scan_callees(program, &vector_last(stack));
        if (callee) {
            open_frame(program, stack, callee);
            continue;
        }
        Frame done = vector_pop(stack);
        program_global(program, done.function)->level = done.level;
        vector_extend(&program->levels, done.level);
        program->levels.items[done.level - 1].count++;
    }
}

static void order_functions(Program *program) {
    const Module *m = program->m;
    Frames stack = {0};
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

Program program_build(const Module *m) {
    Program program = {m, memory_zeroed(m->globals.count + 1, sizeof(ProgramGlobal)),
                       .member_offsets =
                           memory_zeroed(m->type_members.count + 1, sizeof(uint64_t))};
    survey_globals(&program);
    find_member_offsets(&program);
    order_functions(&program);
    return program;
}

void program_free(Program *program) {
    for (uint32_t i = 0; i < program->functions.count; i++)
        free(program->globals[program->functions.items[i]].summary.demands);
    free(program->globals);
    free(program->member_offsets);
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
