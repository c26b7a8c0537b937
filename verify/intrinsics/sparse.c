/* The shapes that llvm.nvvm.spcompress and llvm.nvvm.spdecompress accept. Both describe a dense
 * vector, its compressed form, and the indices of the lanes that the compressed form holds. */
#include "verify/intrinsics/site.h"

#include <inttypes.h>
#include <limits.h>

enum { INDEX_BITS = 2, GROUP_SIZE }; /* arguments */
enum { REGISTER_BITS = 32, MOST_REGISTERS = 253, MOST_REPEATS = 64, MOST_DENSE_BITS = 4096 };

typedef struct {
    TypeId dense, compressed, indices;
} Parts;

static bool is_repeat_count(uint64_t count) {
    return count && count <= MOST_REPEATS && IS_POWER_OF_2(count);
}

static bool can_compress(uint64_t dense, uint64_t compressed, uint64_t lane_bits) {
    return dense == 2 * compressed && compressed * lane_bits % REGISTER_BITS == 0 &&
           is_repeat_count(compressed * lane_bits / REGISTER_BITS);
}

static bool can_decompress(const IntrinsicCall *s, uint64_t dense, uint64_t compressed,
                           uint64_t lane_bits) {
    uint64_t group = site_number(s, GROUP_SIZE);
    if (!group || dense % group || !is_repeat_count(dense / group) || compressed % (dense / group))
        return false;
    uint64_t kept = compressed / (dense / group);
    return IS_POWER_OF_2(kept) && kept < group && kept * lane_bits <= REGISTER_BITS &&
           (site_number(s, INDEX_BITS) != 2 || group <= 4) && dense * lane_bits >= REGISTER_BITS &&
           dense * lane_bits <= MOST_DENSE_BITS;
}

static void check_parts(const IntrinsicCall *s, Parts parts) {
    const Module *m = s->m;
    const Type *dense = type_get(m, parts.dense), *compressed = type_get(m, parts.compressed);
    uint64_t lane_bits = type_primitive_bits(m, dense->element);
    if (!site_require(s,
                      dense->element.id == compressed->element.id &&
                          (lane_bits == CHAR_BIT || dense->element.id == ID_I16) &&
                          !((dense->flags | compressed->flags) & TYPE_SCALABLE),
                      WHOLE_CALL, "needs two fixed vectors that are both of i8 or both of i16"))
        return;
    uint64_t words = DIVIDE_UP(compressed->count * site_number(s, INDEX_BITS), REGISTER_BITS);
    uint64_t registers = words + DIVIDE_UP(dense->count * lane_bits, REGISTER_BITS) +
                         DIVIDE_UP(compressed->count * lane_bits, REGISTER_BITS);
    bool has_layout = s->row == INTRINSIC_NVVM_SPCOMPRESS
                          ? can_compress(dense->count, compressed->count, lane_bits)
                          : can_decompress(s, dense->count, compressed->count, lane_bits);
    if (!site_require(s, has_layout && registers <= MOST_REGISTERS, WHOLE_CALL,
                      "has vector lengths that no PTX sparsity layout supports"))
        return;
    const Type *indices = type_get(m, parts.indices);
    bool fits = words == 1 ? parts.indices.id == ID_I32
                           : indices->kind == TYPE_VECTOR && !(indices->flags & TYPE_SCALABLE) &&
                                 indices->element.id == ID_I32 && indices->count == words;
    site_require(s, fits, WHOLE_CALL, "must hold its indices in %" PRIu64 " i32%s", words,
                 words == 1 ? ", as a scalar" : " lanes");
}

void check_sparse_intrinsic(const IntrinsicCall *s) {
    TypeId result = site_type(s, WHOLE_CALL);
    if (!site_is_literal(s, INDEX_BITS) || !site_is_literal(s, GROUP_SIZE))
        return;
    if (s->row == INTRINSIC_NVVM_SPCOMPRESS)
        check_parts(s, (Parts){site_type(s, 0), type_member_at(s->m, result, 1),
                               type_member_at(s->m, result, 0)});
    else
        check_parts(s, (Parts){result, site_type(s, 1), site_type(s, 0)});
}
