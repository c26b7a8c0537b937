/* The table of requests, and what client and server tell each other at the start. */
#include "tools/server/methods.h"

#include "tools/server/features/features.h"

static const Method methods[] = {
    {"textDocument/codeAction", ABOUT_RANGE, answer_code_action},
    {"textDocument/definition", ABOUT_POSITION, answer_definition},
    {"textDocument/references", ABOUT_POSITION, answer_references},
    {"textDocument/documentHighlight", ABOUT_POSITION, answer_highlight},
    {"textDocument/prepareRename", ABOUT_POSITION, answer_prepare_rename},
    {"textDocument/rename", ABOUT_POSITION, answer_rename},
    {"textDocument/hover", ABOUT_POSITION, answer_hover},
    {"textDocument/completion", ABOUT_POSITION, answer_completion},
    {"textDocument/documentSymbol", ABOUT_DOCUMENT, answer_document_symbols},
    {"textDocument/foldingRange", ABOUT_DOCUMENT, answer_folding},
    {"textDocument/formatting", ABOUT_DOCUMENT, answer_formatting},
    {"textDocument/rangeFormatting", ABOUT_RANGE, answer_formatting},
    {"textDocument/semanticTokens/full", ABOUT_DOCUMENT, answer_semantic_tokens},
    {"textDocument/semanticTokens/range", ABOUT_RANGE, answer_semantic_tokens},
};

/* The capabilities that have no options. */
static const char *const plain_offers[] = {
    "definitionProvider",         "referencesProvider",
    "documentHighlightProvider",  "hoverProvider",
    "documentSymbolProvider",     "foldingRangeProvider",
    "documentFormattingProvider", "documentRangeFormattingProvider"};

const Method *method_find(const json_t *name) {
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (json_is_word(name, methods[i].name))
            return &methods[i];
    return NULL;
}

static bool lists(const json_t *array, const char *word) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is_word(json_array_get(array, i), word))
            return true;
    return false;
}

Client client_read(const json_t *capabilities) {
    const json_t *of_text = json_object_get(capabilities, "textDocument");
    return (Client){
        .counts_bytes = lists(json_at(capabilities, "general.positionEncodings"), "utf-8"),
        .reads_markdown = lists(json_at(of_text, "hover.contentFormat"), "markdown"),
        .nests_symbols =
            json_is_true(json_at(of_text, "documentSymbol.hierarchicalDocumentSymbolSupport")),
        .takes_versioned_edits =
            json_is_true(json_at(capabilities, "workspace.workspaceEdit.documentChanges"))};
}

json_t *server_describe(const Client *client) {
    enum { SYNC_INCREMENTAL = 2 };
    json_t *offers =
        json_pack("{ss}", "positionEncoding", client->counts_bytes ? "utf-8" : "utf-16");
    json_object_set_new(
        offers, "textDocumentSync",
        json_pack("{sbsisb}", "openClose", true, "change", SYNC_INCREMENTAL, "save", true));
    json_object_set_new(offers, "codeActionProvider",
                        json_pack("{s[s]}", "codeActionKinds", "quickfix"));
    json_object_set_new(offers, "renameProvider", json_pack("{sb}", "prepareProvider", true));
    json_object_set_new(offers, "completionProvider",
                        json_pack("{s[sssss]}", "triggerCharacters", "%", "@", "!", "#", "$"));
    json_object_set_new(
        offers, "semanticTokensProvider",
        json_pack("{sosbsb}", "legend", semantic_token_legend(), "full", true, "range", true));
    for (size_t i = 0; i < COUNT_OF(plain_offers); i++)
        json_object_set_new(offers, plain_offers[i], json_true());
    return json_pack("{sos{ssss}}", "capabilities", offers, "serverInfo", "name", "llvet",
                     "version", LLVET_VERSION);
}
