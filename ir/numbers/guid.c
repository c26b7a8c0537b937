/* Hashes names as LLVM does for its GUIDs. */
#include "ir/numbers/guid.h"

#include <endian.h>
#include <md5.h>

uint64_t guid_of_text(Text text) {
    MD5_CTX context;
    uint8_t digest[MD5_DIGEST_LENGTH];
    uint64_t guid;
    MD5Init(&context);
    MD5Update(&context, (const uint8_t *)text.bytes, text.size);
    MD5Final(digest, &context);
    memcpy(&guid, digest, sizeof guid);
    return le64toh(guid);
}

uint64_t guid_of_symbol(Text name) {
    text_consume(&name, "\01");
    return guid_of_text(name);
}
