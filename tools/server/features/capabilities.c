/* Reads the client's capabilities, and announces those of the server. */
#include "tools/server/features/features.h"

/* These capabilities have no options. */
static const char *const simple_providers[] = {
    "definitionProvider",         "referencesProvider",
    "documentHighlightProvider",  "hoverProvider",
    "documentSymbolProvider",     "foldingRangeProvider",
    "documentFormattingProvider", "documentRangeFormattingProvider"};

/* A client that lists no kinds knows those of the protocol's first version, which are 1 to 18. */
static uint32_t read_kinds(const json_t *value_set) {
    enum { FIRST_VERSION_KINDS = (1 << 19) - 2, KIND_LIMIT = 32 };
    uint32_t kinds = FIRST_VERSION_KINDS;
    for (size_t i = 0; i < json_array_size(value_set); i++) {
        json_int_t kind = json_integer_value(json_array_get(value_set, i));
        kinds |= kind > 0 && kind < KIND_LIMIT ? 1U << kind : 0;
    }
    return kinds;
}

/* The client lists the kinds in its order of preference. */
static const char *choose_markup_kind(const json_t *kinds) {
    for (size_t i = 0; i < json_array_size(kinds); i++) {
        if (json_string_is(json_array_get(kinds, i), "markdown"))
            return "markdown";
        if (json_string_is(json_array_get(kinds, i), "plaintext"))
            return "plaintext";
    }
    return NULL;
}

ClientCapabilities read_client_capabilities(const json_t *capabilities) {
    const json_t *text = json_object_get(capabilities, "textDocument"),
                 *workspace = json_object_get(capabilities, "workspace"),
                 *literals = json_at(text, "codeAction.codeActionLiteralSupport");
    return (ClientCapabilities){
        .counts_bytes = json_array_has(json_at(capabilities, "general.positionEncodings"), "utf-8"),
        .nests_symbols =
            json_is_true(json_at(text, "documentSymbol.hierarchicalDocumentSymbolSupport")),
        .takes_versioned_edits = json_is_true(json_at(workspace, "workspaceEdit.documentChanges")),
        .watches_files =
            json_is_true(json_at(workspace, "didChangeWatchedFiles.dynamicRegistration")),
        .prepares_rename = json_is_true(json_at(text, "rename.prepareSupport")),
        .takes_related_information =
            json_is_true(json_at(text, "publishDiagnostics.relatedInformation")),
        .takes_code_actions = json_is_object(literals),
        .takes_quick_fix_kind =
            json_array_has(json_at(literals, "codeActionKind.valueSet"), "quickfix"),
        .takes_is_preferred = json_is_true(json_at(text, "codeAction.isPreferredSupport")),
        .markup_kind = choose_markup_kind(json_at(text, "hover.contentFormat")),
        .symbol_kinds = read_kinds(json_at(text, "documentSymbol.symbolKind.valueSet")),
        .completion_kinds = read_kinds(json_at(text, "completion.completionItemKind.valueSet"))};
}

json_t *initialize_result(const ClientCapabilities *client) {
    enum { SYNC_INCREMENTAL = 2 };
    json_t *capabilities =
        json_pack("{ss}", "positionEncoding", client->counts_bytes ? "utf-8" : "utf-16");
    json_object_set_new(capabilities, "textDocumentSync",
                        json_pack("{sbsis{sb}}", "openClose", true, "change", SYNC_INCREMENTAL,
                                  "save", "includeText", true));
    json_object_set_new(capabilities, "codeActionProvider",
                        client->takes_code_actions
                            ? json_pack("{s[s]}", "codeActionKinds", "quickfix")
                            : json_false());
    json_object_set_new(capabilities, "renameProvider",
                        client->prepares_rename ? json_pack("{sb}", "prepareProvider", true)
                                                : json_true());
    json_object_set_new(capabilities, "completionProvider",
                        json_pack("{s[sssss]}", "triggerCharacters", "%", "@", "!", "#", "$"));
    json_object_set_new(
        capabilities, "semanticTokensProvider",
        json_pack("{sosbsb}", "legend", semantic_token_legend(), "full", true, "range", true));
    for (size_t i = 0; i < COUNT_OF(simple_providers); i++)
        json_object_set_new(capabilities, simple_providers[i], json_true());
    return json_pack("{sos{ssss}}", "capabilities", capabilities, "serverInfo", "name", "llvet",
                     "version", LLVET_VERSION);
}
