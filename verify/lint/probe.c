#include "verify/lint/probe.h"

#include <endian.h>
#include <md5.h>

const char *const probe_argument_names[] = {"guid", "index", "attributes", "factor"};

uint64_t probe_guid(Text name) {
    MD5_CTX context;
    uint8_t digest[MD5_DIGEST_LENGTH];
    uint64_t guid;
    MD5Init(&context);
    MD5Update(&context, (const uint8_t *)name.bytes, name.size);
    MD5Final(digest, &context);
    memcpy(&guid, digest, sizeof guid);
    return le64toh(guid);
}

const NamedMetadata *probe_descriptors(const Module *m) {
    return named_metadata_find(m, TEXT("llvm.pseudo_probe_desc"));
}

CallProbe probe_of_location(const Module *m, Value location) {
    /* Smaller ones match the pattern by accident, as flow-sensitive discriminators do. */
    enum { LEAST = 256, SPLIT_FORM = 1 << 28 };
    const Node *node = md_node_of(m, location, MD_LOCATION);
    const Node *scope =
        node ? md_node_of(m, node_operand(m, node, DI_LOCATION_SCOPE), MD_BLOCK_FILE) : NULL;
    uint32_t bits = scope ? (uint32_t)node_number(m, scope, DI_BLOCK_FILE_DISCRIMINATOR) : 0;
    if ((bits & 7) != 7 || bits < LEAST)
        return (CallProbe){0};
    return (CallProbe){bits, bits >> 3 & (bits & SPLIT_FORM ? 0x1FFFU : 0xFFFFU), bits >> 19 & 0x7F,
                       bits >> 26 & 3};
}
