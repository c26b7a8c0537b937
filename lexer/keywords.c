/* Builds the hash table of words, once, from the tables of the language. */
#include "lexer/keywords.h"

#include "ir/module.h"

#include <assert.h>
#include <pthread.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "simd.h counts the bytes of a number in little-endian order"
#endif

static Keywords table;

/* A C string has no padding for keyword_start to read. */
static KeywordStart start_of_spelling(Text word) {
    char padded[SIMD_WIDTH] = {0};
    memcpy(padded, word.bytes, word.size < sizeof padded ? word.size : sizeof padded);
    return keyword_start((Text){padded, word.size});
}

const Keyword *keyword_find_spelling(const Keywords *keywords, const char *spelling) {
    Text word = text_of(spelling);
    return keyword_search(keywords, SPACE_PLAIN, word, start_of_spelling(word));
}

/* Returns the word's entry, new or not: of two tables that have a word, the first decides. */
static Keyword *add(KeywordSpace space, const char *spelling, TokenKind kind, uint32_t row,
                    Releases releases) {
    Text word = text_of(spelling);
    KeywordStart start = start_of_spelling(word);
    Keyword *entry = (Keyword *)keyword_search(&table, space, word, start);
    if (entry != table.entries)
        return entry;
    uint16_t *slot = &table.slots[space][keyword_first_slot(space, start)];
    while (*slot)
        slot++;
    *slot = ++table.count;
    assert(table.count < KEYWORD_CAPACITY);
    entry = &table.entries[*slot];
    *entry = (Keyword){start,          spelling,      (uint8_t)word.size,
                       (uint8_t)space, (uint8_t)kind, release_set_of(releases) != ALL_RELEASES,
                       releases,       (uint16_t)row};
    return entry;
}

static const Releases always = ALWAYS;

static void add_opcodes(void) {
    static const uint8_t kinds[] = {
        [SYNTAX_OWN] = TOKEN_WORD,           [SYNTAX_UNARY] = TOKEN_UNARY_OP,
        [SYNTAX_BINARY] = TOKEN_BINARY_OP,   [SYNTAX_CAST] = TOKEN_CAST_OP,
        [SYNTAX_COMPARE] = TOKEN_COMPARE_OP, [SYNTAX_LIST] = TOKEN_LIST_OP,
        [SYNTAX_PAD] = TOKEN_PAD_OP,         [SYNTAX_RECORD] = TOKEN_RECORD,
    };
    for (uint32_t opcode = OP_BROKEN + 1; opcode < OPCODE_COUNT; opcode++) {
        const OpcodeInfo *info = &opcode_table[opcode];
        bool is_record = opcode_is_record(opcode);
        add(is_record ? SPACE_RECORD : SPACE_PLAIN, info->spelling + is_record, kinds[info->syntax],
            opcode, info->releases);
    }
}

static TokenKind attribute_token(AttrArgument argument) {
    if (argument == ARGUMENT_NONE)
        return TOKEN_ATTRIBUTE;
    return argument == ARGUMENT_TYPE ? TOKEN_TYPE_ATTRIBUTE : TOKEN_NUMBER_ATTRIBUTE;
}

static void add_attributes(void) {
    for (uint32_t kind = 0; kind < ATTR_WORD_COUNT; kind++) {
        const AttrInfo *info = &attr_table[kind];
        add(SPACE_PLAIN, info->spelling, attribute_token(info->argument), kind, info->releases);
    }
}

static void add_vocabulary(Vocabulary vocabulary, TokenKind kind) {
    Words words = vocabulary_words(vocabulary);
    for (const Word *word = words.items; word < words.items + words.count; word++)
        add(SPACE_PLAIN, word->spelling, kind, word_row(word), word->releases);
}

static void add_nodes(void) {
    for (uint32_t kind = 0; kind < NODE_KIND_COUNT; kind++) {
        const NodeInfo *info = &node_table[kind];
        if (info->spelling)
            add(SPACE_NODE, info->spelling, TOKEN_NODE_OPEN, kind, info->releases);
        for (uint8_t place = 0; place < info->field_count; place++) {
            const char *name = info->fields[place].spelling;
            uint16_t key = add(SPACE_FIELD, name, TOKEN_FIELD, table.field_key_count, always)->row;
            if (key == table.field_key_count)
                table.field_key_count++;
            assert(key < FIELD_KEY_CAPACITY);
            table.field_places[kind][key] = place + 1;
            if (info->fields[place].presence == PRESENCE_REQUIRED ||
                info->fields[place].default_number)
                table.notable_fields[kind] |= 1U << place;
        }
    }
}

static void build(void) {
    table.entries[0] = (Keyword){.kind = TOKEN_WORD, .row = NO_ROW, .releases = ALWAYS};
    add_opcodes();
    add_attributes();
    for (TypeKind kind = TYPE_VOID; kind < TYPE_INTEGER; kind++)
        add(SPACE_PLAIN, type_kind_spelling(kind), TOKEN_TYPE, kind, type_kind_releases(kind));
    add(SPACE_PLAIN, "ptr", TOKEN_TYPE, ID_PTR, always);
    add_vocabulary(WORDS_LINKAGE, TOKEN_LINKAGE);
    add_vocabulary(WORDS_VISIBILITY, TOKEN_VISIBILITY);
    add_vocabulary(WORDS_DLL_STORAGE, TOKEN_DLL_STORAGE);
    add_vocabulary(WORDS_UNNAMED_ADDR, TOKEN_UNNAMED_ADDR);
    add_vocabulary(WORDS_CC, TOKEN_CONVENTION);
    add_vocabulary(WORDS_ORDERING, TOKEN_ORDERING);
    for (uint32_t bit = 0; bit < FLAG_WORD_COUNT; bit++)
        add(SPACE_PLAIN, flag_table[bit].spelling, TOKEN_FLAG, bit, flag_table[bit].releases);
    add(SPACE_PLAIN, "fast", TOKEN_FLAG, NO_ROW, always);
    for (Vocabulary vocabulary = 0; vocabulary < VOCABULARY_COUNT; vocabulary++)
        add_vocabulary(vocabulary, TOKEN_WORD);
#define CLASS(...)
#define MARK(...)
#define KEYWORD(id, spelling) TOKEN_##id,
    static const uint8_t own_tokens[] = {
#include "lexer/tokens.def"
    };
    for (size_t i = 0; i < COUNT_OF(own_tokens); i++)
        add(SPACE_PLAIN, token_spelling(own_tokens[i]), TOKEN_WORD, NO_ROW, always)->kind =
            own_tokens[i];
    add_nodes();
}

const Keywords *keywords_get(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build);
    return &table;
}
