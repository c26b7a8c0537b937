/* Plain tokens to the joined ones that the grammar reads. Joining settles what one token of
 * lookahead cannot, and saves the parser steps. It looks at tokens, not bytes, so spacing and
 * comments make no difference.
 *
 *     %name =    LOCAL_DEFINITION, and so on      ! 0   ! "a"   ! {    as without the space
 *     , !name    ATTACHMENT                       !name (              NODE_OPEN and its kin
 *     , align    COMMA_ALIGN                      [,] name:            FIELD, within a node
 *
 * Within a summary entry every keyword is a WORD. */
#ifndef LEXER_JOINER_H
#define LEXER_JOINER_H

#include "lexer/join_state.h"

/* Starts, or starts again, at `at`. The first token is `first`. The lexer keeps its notes. */
void joiner_seek(Joiner *joiner, Loc at, Token first);

/* Fills `tokens`, which has room for `capacity` + BATCH_SLACK, and returns how many there are.
 * TOKEN_END comes last in a batch, and then again and again. Sets `*foreign` if one may have
 * FORM_FOREIGN. */
uint32_t joiner_fill(Joiner *joiner, Token *tokens, uint32_t capacity, bool *foreign);

#endif
