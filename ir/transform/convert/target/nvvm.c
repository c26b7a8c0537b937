/* What libnvvm needs beyond the IR of its release. */
#include "ir/transform/convert/converter.h"

/* The version of NVVM IR, and after it that of its debug info. */
void add_nvvm_version(Converter *c) {
    static const int version[] = {2, 0, 3, 1};
    Module *m = c->m;
    Text name = TEXT("nvvmir.version");
    if (!c->applies[STEP_NVVM_VERSION] || m->target.arch != ARCH_NVPTX ||
        named_metadata_find(m, name))
        return;
    Value numbers[COUNT_OF(version)];
    uint32_t count = named_metadata_find(m, TEXT("llvm.dbg.cu")) ? COUNT_OF(version) : 2;
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = constant_integer(m, I32, version[i]);
    Value node = node_intern(m, MD_TUPLE, numbers, count, m->triple_loc);
    NamedMetadata *named = named_metadata_intern(m, string_intern(m, name), m->triple_loc);
    vector_push(&named->nodes, node);
    note_change(c, STEP_NVVM_VERSION, m->triple_loc);
}
